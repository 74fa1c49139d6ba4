"""What every page is made of: figures, tables, words, and writing it out."""
