"""The form with which an organiser renames a guest."""

from django import forms

from battles.forms import TextField


class NameForm(forms.Form):
    name = TextField()
