"""The browser table. Its public face is the routes and messages of docs/server-api.md."""
