"""An agent that uses every kind of setting."""

from agents import files
from agents.design import AgentDesign

BISTRO = """
slug: bistro
name: Bistro Sài Gòn
prompt: |
  You help guests.

    Escalate: {{should_escalate}}.
starter_questions: ["What is good today?"]
time_zone: Asia/Bangkok
look: {colour: "#0f766e"}
model: guide
allowlist: [example.com, "*.example.org"]
open_overrides: [language]
variables:
  should_escalate: {type: boolean, default: false}
  retry_count: {type: number, default: 0, open: true}
  hotline: {default: 0912345678, description: "Two\\nlines"}
  nickname: {default: ""}
  tags: {type: list, default: [a, "3", 3, [1]]}
  table: {type: object, default: {seats: 4, note: "by: the window"}}
tools:
  - type: update_state
    updates:
      - variable: should_escalate
        expression: '(llm: "User sounds frustrated with the conversation") OR (retry_count > 3)'
      - {variable: retry_count, expression: retry_count + 1, required: false}
  - type: http
    name: find_order
    url: https://shop.example.com/orders/{{number}}
    confirm: false
    timeout: 2.5
    parameters: [{name: number}, {name: limit, type: integer, value: 0}]
    headers: [{name: X-Hotline, value: "{{hotline}}"}]
    assignments: [{variable: nickname, path: customer.name}]
  - type: booking
intents:
  - {name: book, phrases: [I want a table, đặt bàn]}
types:
  - {name: dish, entries: [{name: pho, synonyms: [phở, noodle soup]}]}
handlers:
  - {intent: book, go_to: Booking}
scenes:
  - name: Booking
    slots:
      - {name: party_size, type: party_size, ask: {say: [{text: "How many?", suggestions: [2, 4]}]}}
      - {name: dish, type: dish, required: false}
    conditions:
      - when: scene.slots.status == "FINAL"
        tool: find_order
        arguments: {number: "{{party_size}}"}
        go_to: Thanks
    handlers: [{intent: system.cancel, go_to: system.chat}]
  - {name: Thanks, on_enter: {say: [{text: Thank you.}], go_to: system.end}}
webhooks:
  - {name: kitchen, url: "https://kitchen.example.com/"}
"""
TEST = {"name": "Greets / chào?", "variables": {"retry_count": 2}, "steps": [{"say": "hi"}]}


def bistro_design(**changes):
    return AgentDesign.read(files.read_yaml(BISTRO.encode()).design.document() | changes)


def stored_bistro(**changes):
    return files.store("bistro", bistro_design(**changes))
