"""What the files are made of: text and its encodings, zips, forum text and JSON Schemas."""
