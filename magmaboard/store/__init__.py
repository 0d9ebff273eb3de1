"""What is kept on disk: records, the journal, tags, settings and the user's own presets."""
