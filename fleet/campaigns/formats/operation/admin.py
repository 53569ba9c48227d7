from django.contrib import admin

from battles.admin import SharedAdmin
from fleet.campaigns.formats.operation.models import Operation

admin.site.register(Operation, SharedAdmin)
