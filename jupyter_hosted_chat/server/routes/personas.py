"""Routes for a user's instructions, personas and prompt templates."""

from ...chat.shapes import Items
from ...library.personas import InstructionsChange, InstructionsJson, PromptFields, SavedPromptJson
from ..routing import Call, route


@route("GET", "instructions")
async def get_instructions(call: Call) -> InstructionsJson:
    return await call.services.personas.instructions(call.owner)


@route("PUT", "instructions")
async def change_instructions(call: Call, body: InstructionsChange) -> InstructionsJson:
    return await call.services.personas.instruct(call.owner, body)


@route("GET", "prompts")
async def list_prompts(call: Call) -> Items[SavedPromptJson]:
    return await call.services.personas.listed(call.owner)


@route("POST", "prompts", status=201)
async def add_prompt(call: Call, body: PromptFields) -> SavedPromptJson:
    return await call.services.personas.save(call.owner, None, body)


@route("PUT", "prompts/{prompt_id}")
async def replace_prompt(call: Call, prompt_id: str, body: PromptFields) -> SavedPromptJson:
    return await call.services.personas.save(call.owner, prompt_id, body)


@route("DELETE", "prompts/{prompt_id}")
async def delete_prompt(call: Call, prompt_id: str) -> None:
    await call.services.personas.delete(call.owner, prompt_id)
