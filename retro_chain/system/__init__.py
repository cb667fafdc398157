"""What any program needs of its computer: files, text, errors, bundled data and processes."""
