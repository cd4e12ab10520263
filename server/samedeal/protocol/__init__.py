"""The messages of the WebSocket protocol: the one source of the JSON Schema and of the browser's types."""
