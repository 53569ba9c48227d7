from django.contrib import admin

from battles.admin import OwnedAdmin
from fleet.roster.models import Pilot

admin.site.register(Pilot, OwnedAdmin)
