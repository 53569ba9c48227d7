from django.contrib import admin

from battles.admin import SharedAdmin
from fleet.collection.missions.models import Mission

admin.site.register(Mission, SharedAdmin)
