from django.contrib import admin

from battles.admin import OwnedAdmin
from fleet.collection.traits.models import OwnTrait

admin.site.register(OwnTrait, OwnedAdmin)
