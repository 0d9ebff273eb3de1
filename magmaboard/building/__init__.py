"""What a builder needs, worked out from a board file: tables, a wiring diagram and a template."""
