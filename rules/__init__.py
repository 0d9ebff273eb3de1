"""What is legal and what is wise. Pure: no files, clock, hardware or global randomness."""
