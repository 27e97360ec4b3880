slug: shop
name: Shop
home_variable: family
variables:
  visits: {type: integer, default: 0}
  family: {}
tools:
  - {type: update_state, updates: [{variable: visits, expression: "100"}]}
intents:
  - {name: order, phrases: [order]}
  - {name: count, phrases: [count]}
  - {name: wait, phrases: [hurry]}
  - {name: advice, phrases: [advice]}
  - {name: link, phrases: [link]}
  - {name: bye, phrases: [goodbye]}
webhooks:
  - {name: shop, url: "SERVICE/hook", timeout: 1}
handlers:
  - {intent: system.start, go_to: Welcome}
  - {intent: order, go_to: Order}
  - {intent: wait, go_to: Hurry}
  - {intent: advice, go_to: Advice}
  - {intent: link, go_to: Link}
  - {intent: bye, say: [{text: Bye.}], go_to: system.end}
  - intent: count
    updates:
      - {variable: user.params.n, expression: 'user.params.n + "u"'}
      - {variable: home.params.n, expression: 'home.params.n + "h"'}
    say: [{text: "{{user.params.n}}/{{home.params.n}}"}]
scenes:
  - name: Welcome
    on_enter:
      updates: [{variable: visits, expression: visits + 1}]
      say: [{text: "Welcome, visit {{visits}}.", suggestions: [order, goodbye]}]
  - name: Order
    description: The visitor wants to order.
    slots:
      - {name: cups, type: number, ask: {say: [{text: "How many?"}]}}
      - {name: note, ask: {say: [{text: "Any note?"}]}}
    conditions:
      - when: scene.slots.status == "FINAL"
        webhook: save
        say: [{text: "{{cups}} cups: {{note}}\n\n<place id=\"p2\" />"}]
        go_to: system.chat
  - name: Hurry
    no_input_seconds: 600
    slots: [{name: cups, type: number, ask: {say: [{text: "How many?"}]}}]
  - name: Advice
    open: true
    prompt: Advise on tea. This is visit {{visits}}.
    tools: [get_place]
  - name: Link
    slots: [{name: link, type: account_linking}]
    conditions: [{when: link, say: [{text: "Linking: {{link}}"}], go_to: system.chat}]
