"""A club and who is in it. It lies below campaigns, which may belong to one."""
