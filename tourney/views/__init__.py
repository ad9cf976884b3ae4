"""Views, by audience. Each reads the request, calls one thing and renders."""
