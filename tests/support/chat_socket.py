"""A client of the chat's WebSocket."""

import json

import websocket


class Socket:
    def __init__(self, server, user):
        url = f"ws{server.url[4:]}hosted-chat/socket"
        self.connection = websocket.create_connection(url, header=[f"Authorization: token {user.token}"], timeout=60)
        self.close = self.connection.close

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def next(self, kind):
        while (message := json.loads(self.connection.recv()))["type"] != kind:
            pass
        return message

    def events_until(self, kind):
        events = []
        while kind not in [event["event"] for event in events]:
            events += self.next("events")["events"]
        return events
