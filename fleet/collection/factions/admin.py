from django.contrib import admin

from battles.admin import SharedAdmin
from fleet.collection.factions.models import Faction

admin.site.register(Faction, SharedAdmin)
