"""The peer: a streaming chat in Chainlit's usual form. Runs in Chainlit's own environment."""

import os

import chainlit as cl
from openai import AsyncOpenAI

client = AsyncOpenAI(base_url=os.environ["LLM_BASE_URL"], api_key="none")


@cl.on_message
async def answer(question):
    history = cl.user_session.get("history", [{"role": "system", "content": "You are a guide."}])
    history.append({"role": "user", "content": question.content})
    reply = cl.Message(content="")
    stream = await client.chat.completions.create(model="stand-in", messages=history, stream=True)
    async for chunk in stream:
        if chunk.choices and (token := chunk.choices[0].delta.content):
            await reply.stream_token(token)
    cl.user_session.set("history", [*history, {"role": "assistant", "content": reply.content}])
    await reply.update()
