"""The questionnaire's server. It hands out questions and pictures, takes answers, and no more."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import Counter
from dataclasses import asdict
from functools import lru_cache

from fastapi import FastAPI, HTTPException, Request
from fastapi import Response as Reply
from fastapi.concurrency import run_in_threadpool
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, ValidationError

from zaozi.errors import ZaoziError
from zaozi.serving import body_of, new_app
from zaozi.survey.creating import pictures_of
from zaozi.survey.importing import OUR_ID
from zaozi.survey.questions import LONGEST_NAME, Answers, checked
from zaozi.survey.store import AnsweredAlreadyError, Response, Survey

MOST_BYTES, MOST_A_MINUTE = 20_000, 3000
"""Of one response, and from one address, which a whole school may share."""


class _Sent(BaseModel):
    survey: str
    id: str = Field(pattern=f"^{OUR_ID.pattern}$")
    answers: Answers


def app_for(survey: Survey) -> FastAPI:
    app, pictures, writing = new_app(), pictures_of(survey), asyncio.Lock()
    form = {"id": survey.id, "synthetic": survey.synthetic, "longest": LONGEST_NAME}

    @lru_cache(maxsize=1)
    def sent_in(minute: int) -> Counter[str]:
        return Counter()

    @app.get("/questions")
    def questions() -> dict[str, object]:
        return form | {"questions": [asdict(each) for each in survey.questions]}

    @app.get("/pictures/{name}")
    async def picture(name: str) -> Reply:
        if name not in pictures:
            raise HTTPException(404)
        return Reply(pictures[name], media_type="image/png")

    @app.post("/answers", status_code=204)
    async def answer(request: Request) -> None:
        # Another site's page cannot send this type without a leave that is never given.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            raise HTTPException(415)
        counts, sender = (
            sent_in(time.monotonic() // 60),
            request.client.host if request.client else "",
        )
        counts[sender] += 1
        if counts[sender] > MOST_A_MINUTE:
            raise HTTPException(429)
        response = _response(survey, await body_of(request, MOST_BYTES))
        try:
            async with writing:
                await run_in_threadpool(survey.add, [response])
        except AnsweredAlreadyError:
            raise HTTPException(409) from None
        except ZaoziError as error:
            # The message has the file's path, which is not for respondents.
            logging.getLogger(__name__).error("An answer was not stored. %s", error)
            raise HTTPException(503) from None

    app.mount("/", StaticFiles(packages=[("zaozi.survey", "page")], html=True))
    return app


def _response(survey: Survey, body: bytes) -> Response:
    try:
        sent = _Sent.model_validate_json(body)
        if sent.survey != survey.id:
            raise HTTPException(410)
        return Response(sent.id, checked(survey.questions, sent.answers, whole=True))
    except ValidationError:
        raise HTTPException(422) from None
    except ZaoziError as error:
        raise HTTPException(422, str(error)) from None
