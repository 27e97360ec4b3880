key: product
name: Product or plan
description: One product or plan, with its price and what it includes.
fields:
  name: {type: text, required: true}
  price: {type: money, required: true, currency: VND}
  period: {type: text, description: "What the price covers, such as a month"}
  image: {type: image}
  link: {type: url, description: The page with more about it}
  features: {type: list, description: Up to five things it includes}
tabs:
  web: |
    <div class="card">
      {% if image %}<img class="card-cover" src="{{ image }}" alt="">{% endif %}
      <div class="card-body">
        <p class="card-title">{{ name }}</p>
        <p class="card-price">{{ price }}{% if period %} <small>/ {{ period }}</small>{% endif %}</p>
        <ul class="card-checks">
          {% for item in features %}<li>{{ item }}</li>{% endfor %}
        </ul>
      </div>
      <div class="card-footer">
        {% if language == "vi" %}
          <button class="btn btn-primary" data-reply="Tôi chọn {{ name }}">Chọn</button>
          {% if link %}<a class="btn" href="{{ link }}">Chi tiết</a>{% endif %}
        {% else %}
          <button class="btn btn-primary" data-reply="I choose {{ name }}">Choose</button>
          {% if link %}<a class="btn" href="{{ link }}">Details</a>{% endif %}
        {% endif %}
      </div>
    </div>
  fb: |
    *{{ name }}*
    {{ price }}{% if period %} / {{ period }}{% endif %}

    {% for item in features %}
    • {{ item }}
    {% endfor %}

    {% if link %}{% if language == "vi" %}Chi tiết{% else %}Details{% endif %}: {{ link }}{% endif %}
  zalo: |
    {{ name }}
    💰 {{ price }}{% if period %} / {{ period }}{% endif %}

    {% for item in features %}
    ✅ {{ item }}
    {% endfor %}

    {% if link %}👉 {% if language == "vi" %}Chi tiết{% else %}Details{% endif %}: {{ link }}{% endif %}
  text: |
    {{ name }}: {{ price }}{% if period %} / {{ period }}{% endif %}
    {% for item in features %}
    - {{ item }}
    {% endfor %}
    {% if link %}{{ link }}{% endif %}
  carousel: |
    {% if image %}<img src="{{ image }}">{% endif %}
    <h3>{{ name }}: {{ price }}{% if period %} / {{ period }}{% endif %}</h3>
    <p>{{ features | join: " · " }}</p>
    {% if language == "vi" %}
      <button data-reply="Tôi chọn {{ name }}">Chọn</button>
      {% if link %}<a href="{{ link }}">Chi tiết</a>{% endif %}
    {% else %}
      <button data-reply="I choose {{ name }}">Choose</button>
      {% if link %}<a href="{{ link }}">Details</a>{% endif %}
    {% endif %}
sample:
  name: Cà phê Club
  price: 290000
  period: month
  image: /static/places/scenes/coffee.svg
  link: /places/
  features: [One coffee every day, 10% off cakes]
