"""Random sequences of what users do to a conversation, held against a plain model of its tree."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest
from support.model import Refuse
from support.postgres import KEY, fresh_url

STEPS = 120
WEIGHTS = {"send": 5, "edit": 3, "regenerate": 4, "switch": 4, "delete": 2, "archive": 1}


@dataclass(eq=False)
class Node:
    role: str
    text: str
    parent: "Node | None"
    id: str | None = None


class Tree:
    def __init__(self):
        self.nodes, self.leaf = [], None  # oldest first
        self.seen = []  # as they were written, left or chosen

    def add(self, role, text, parent):
        self.nodes.append(Node(role, text, parent))
        self.leaf = self.nodes[-1]
        self.seen.append(self.leaf)

    def path(self, node):
        return [*self.path(node.parent), node] if node else []

    def below(self, top):
        return [node for node in self.nodes if top is None or top in self.path(node)]

    def last_seen(self, top):
        below = self.below(top)
        return next(node for node in reversed(self.seen) if node in below)

    def switch(self, top):
        self.seen.append(self.leaf)
        self.leaf = self.last_seen(top)
        self.seen.append(self.leaf)

    def delete(self, top):
        gone = self.below(top)
        self.nodes = [node for node in self.nodes if node not in gone]
        if self.leaf in gone:
            self.leaf = [None, *self.below(top.parent)][-1]
        return gone


class Walk:
    def __init__(self, user, model, seed):
        self.user, self.model, self.dice, self.tree = user, model, random.Random(seed), Tree()
        self.chat, self.written = user.chat(user.profile(model)), 0

    def send(self):
        self.tree.add("user", text := self._fresh(), self.tree.leaf)
        self._answer(text=text)

    def edit(self):
        parent = self._any("user").parent
        self.tree.add("user", text := self._fresh(), parent)
        self._answer(text=text, parent_id=parent and parent.id)

    def regenerate(self):
        if self.dice.random() < 0.5:
            self.tree.leaf = [node for node in self.tree.path(self.tree.leaf) if node.role == "user"][-1]
            self._answer(regenerate=True)
        else:
            self.tree.leaf = self._any("user")
            self._answer(regenerate=True, message_id=self.tree.leaf.id)

    def switch(self):
        self.tree.switch(node := self._any())
        self.user.put(f"{self.chat.path}/branch", message_id=node.id, last_shown=True)

    def delete(self):
        gone = self.dice.choice(self.tree.delete(node := self._any()))
        self.user.delete(f"{self.chat.path}/messages/{node.id}")
        assert self.user.refused("PUT", f"{self.chat.path}/branch", {"message_id": gone.id})[0] == 404
        assert self.user.ids(q=gone.text) == []

    def archive(self):
        assert self.user.post(f"{self.chat.path}/archive")["messages"] == len(self.tree.nodes)
        assert self.user.ids() == []
        self.check(f"archives/{self.chat.id}")
        self.user.post(f"archives/{self.chat.id}/restore")

    def check(self, path):
        shown, expected = self.user.get(path, limit=1000)["messages"], self.tree.path(self.tree.leaf)
        assert [(one["role"], one["parts"][0]["text"]) for one in shown] == [(n.role, n.text) for n in expected]
        for message, node in zip(shown, expected, strict=True):
            node.id = node.id or message["id"]
            siblings = [other.id for other in self.tree.nodes if other.parent is node.parent]
            assert (message["id"], message["sibling_ids"]) == (node.id, siblings)
            assert message["parent_id"] == (node.parent and node.parent.id)

    def check_search(self):
        node = self._any()
        assert [item["match"]["message_id"] for item in self.user.get("conversations", q=node.text)["items"]] == [
            node.id
        ]

    def _answer(self, **request):
        fails, history = self.dice.random() < 0.15, [node.text for node in self.tree.path(self.tree.leaf)]
        self.model.will(Refuse(401, "No") if fails else (reply := self._fresh()))
        self.chat.ask(ends="failed" if fails else "completed", **request)
        sent = " ".join(message.text for message in self.model.requests[-1].messages).split()
        assert [word for word in sent if word.startswith("word")] == history
        if fails:
            self.tree.leaf = self.tree.last_seen(self.tree.leaf)  # an earlier reply, if there is one, is not hidden
        else:
            self.tree.add("assistant", reply, self.tree.leaf)

    def _any(self, role=None):
        return self.dice.choice([node for node in self.tree.nodes if role in (None, node.role)])

    def _fresh(self):
        self.written += 1
        return f"word{self.written}."


@pytest.mark.parametrize(("seed", "database"), [(1, "sqlite"), (2, "sqlite"), (3, "postgresql")])
def test_the_server_agrees_with_the_model(server, launch, model, seed, database):
    if database == "postgresql":
        server = launch(database_url=fresh_url(), encryption_key=KEY)
    walk, done = Walk(server.user(), model, seed), Counter()
    for _ in range(STEPS):
        possible = WEIGHTS if walk.tree.nodes else {"send": 5, "archive": 1}
        [action] = walk.dice.choices(list(possible), list(possible.values()))
        print(action)  # shown when it fails
        getattr(walk, action)()
        walk.check(walk.chat.path)
        if walk.tree.nodes:
            walk.check_search()
        done[action] += 1
    assert set(done) == set(WEIGHTS)
