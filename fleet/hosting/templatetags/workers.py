from django import template

from fleet.hosting.heartbeat import worker_seen_lately

register = template.Library()
register.simple_tag(worker_seen_lately)
