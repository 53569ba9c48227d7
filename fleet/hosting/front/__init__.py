"""What stands between the network and Django, so that no one caller can hold up the rest."""
