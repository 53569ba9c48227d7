from django.contrib import admin

from battles.admin import SharedAdmin
from fleet.lists.models import Fleet

admin.site.register(Fleet, SharedAdmin)
