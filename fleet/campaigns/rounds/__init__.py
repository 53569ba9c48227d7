"""Starting and undoing a round in any format, and its clock."""
