from django.contrib import admin

from battles.admin import SharedAdmin
from fleet.collection.fleets.models import Fleet

admin.site.register(Fleet, SharedAdmin)
