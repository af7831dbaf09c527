from time import time

from jupyter_hosted_chat.store import usage
from jupyter_hosted_chat.store.schema import requests


def test_a_days_counts_are_exact_only_if_every_estimate_was_of_a_cost(here):
    exact, of_cost, of_count, of_format_1 = (False, False), (True, True), (True, False), (True, None)
    models = {"a": [exact], "b": [exact, of_cost], "c": [of_cost, of_count], "d": [of_cost, of_format_1]}
    counts = dict.fromkeys(("input_tokens", "output_tokens", "cached_tokens", "cache_write_tokens"), 1)
    common = {"owner": "ada", "at": time(), "purpose": "answer", **counts}
    rows = [
        {**common, "model": model, "estimated": estimated, "only_cost_estimated": only_cost}
        for model, kinds in models.items()
        for estimated, only_cost in kinds
    ]
    here.run(here.database.write(lambda db: db.execute(requests.insert(), rows).close()))
    days = here.run(here.database.read(usage.by_day, "ada", 2))
    assert [(day["estimated"], day["only_cost_estimated"]) for day in days] == [exact, of_cost, of_count, of_count]
