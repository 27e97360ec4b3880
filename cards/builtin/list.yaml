key: list
name: List
description: A short menu or price list.
fields:
  title: {type: text, required: true}
  items: {type: list, required: true, description: "Up to ten items, with prices in VND"}
  total: {type: money, currency: VND, description: Only if the items are bought together}
tabs:
  web: |
    <div class="card">
      <div class="card-body">
        <p class="card-title">{{ title }}</p>
        <ul class="card-rows">
          {% for item in items %}
            <li>
              <span>{{ item.name }}{% if item.detail %}<small>{{ item.detail }}</small>{% endif %}</span>
              {% if item.price %}<b>{{ item.price | money }}</b>{% endif %}
            </li>
          {% endfor %}
          {% if total %}<li><b>{% if language == "vi" %}Tổng cộng{% else %}Total{% endif %}</b> <b>{{ total }}</b></li>{% endif %}
        </ul>
      </div>
    </div>
  fb: |
    *{{ title }}*

    {% for item in items %}
    • {{ item.name }}{% if item.detail %} ({{ item.detail }}){% endif %}{% if item.price %}: {{ item.price | money }}{% endif %}
    {% endfor %}

    {% if total %}*{% if language == "vi" %}Tổng cộng{% else %}Total{% endif %}: {{ total }}*{% endif %}
  zalo: |
    📋 {{ title }}

    {% for item in items %}
    {{ forloop.index }}. {{ item.name }}{% if item.detail %} ({{ item.detail }}){% endif %}{% if item.price %}: {{ item.price | money }}{% endif %}
    {% endfor %}

    {% if total %}💰 {% if language == "vi" %}Tổng cộng{% else %}Total{% endif %}: {{ total }}{% endif %}
  text: |
    {{ title }}
    {% for item in items %}
    - {{ item.name }}{% if item.price %}: {{ item.price | money }}{% endif %}
    {% endfor %}
    {% if total %}{% if language == "vi" %}Tổng cộng{% else %}Total{% endif %}: {{ total }}{% endif %}
sample:
  title: Breakfast set
  items:
    - {name: Phở bò, detail: Beef noodle soup, price: 65000}
    - {name: Quẩy, detail: Fried dough sticks, price: 10000}
    - {name: Cà phê sữa đá, detail: Iced milk coffee, price: 30000}
  total: 105000
