"""The one listener: the websocket, the pages and the module download."""
