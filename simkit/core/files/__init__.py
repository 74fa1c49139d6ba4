"""Reading files as people save them, and writing beside theirs."""
