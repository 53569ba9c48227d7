"""A club’s Discord or Slack channel. It lies below campaigns, which post to it."""
