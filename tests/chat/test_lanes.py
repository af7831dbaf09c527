import asyncio
import gc
import threading
import weakref
from contextlib import closing, suppress

import pytest

from jupyter_hosted_chat.chat.errors import Unavailable
from jupyter_hosted_chat.chat.lanes import URGENT, Lanes, lane


def queued(lanes, name, work, *arguments):
    async def run():
        lane.set(name if name == URGENT else (name,))
        return await lanes.run(work, *arguments)

    return asyncio.create_task(run())


def test_lanes_take_turns_and_the_urgent_one_goes_first():
    async def order(lanes):
        release, done = threading.Event(), []
        jobs = [queued(lanes, "a", release.wait)]
        jobs += [queued(lanes, name[0], done.append, name) for name in ("a1", "a2", "a3", "b1", "b2", "c1", "b3")]
        jobs.append(queued(lanes, URGENT, done.append, "lease"))
        await asyncio.sleep(0)
        jobs.pop(5).cancel()
        await asyncio.sleep(0.01)
        release.set()
        await asyncio.gather(*jobs)
        return done

    with closing(Lanes(1, "test")) as lanes:
        assert asyncio.run(order(lanes)) == ["lease", "b1", "c1", "a1", "a2", "b3", "a3"]


def test_one_user_leaves_a_thread_to_others_and_all_users_one_to_the_leases():
    async def crowd(lanes):
        release = threading.Event()
        jobs = [queued(lanes, "a", release.wait) for _ in range(50)]
        try:
            async with asyncio.timeout(30):
                assert await queued(lanes, "b", lane.get) == ("b",)
                jobs += [queued(lanes, "b", release.wait) for _ in range(50)]
                assert await queued(lanes, URGENT, lane.get) == URGENT
        finally:
            release.set()
        assert all(await asyncio.gather(*jobs))

    with closing(Lanes(3, "test")) as lanes:
        asyncio.run(crowd(lanes))


def test_a_request_that_outlasts_the_server_is_told_so():
    (lanes := Lanes(1, "test")).close()
    with pytest.raises(Unavailable, match="stopping"):
        asyncio.run(lanes.run(print))


def test_what_a_failed_job_was_given_is_freed_without_the_collector():
    async def fail(lanes):
        freed = weakref.ref(body := threading.Event())
        with suppress(TypeError):
            await lanes.run(int, body)
        return freed

    gc.disable()
    try:
        with closing(Lanes(1, "test")) as lanes:
            freed = asyncio.run(fail(lanes))
        assert freed() is None
    finally:
        gc.enable()
