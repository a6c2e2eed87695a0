"""Views, offers, wording, templates and styles."""
