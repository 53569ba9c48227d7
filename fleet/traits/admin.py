from django.contrib import admin

from battles.admin import OwnedAdmin
from fleet.traits.models import OwnTrait

admin.site.register(OwnTrait, OwnedAdmin)
