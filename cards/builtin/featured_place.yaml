key: featured_place
name: Featured place
description: The one place you recommend most, with your reason. For several places, use their tags.
fields:
  place: {type: place, required: true}
  reason: {type: text, description: One sentence on why it suits the visitor}
tabs:
  web: |
    <div class="card">
      <div class="card-media">
        <img class="card-icon" src="{{ place.icon }}" alt="">
        {% if place.photo %}<img class="card-photo" src="{{ place.photo }}" alt="">{% endif %}
      </div>
      <div class="card-body">
        <p class="card-label">{% if language == "vi" %}Nên thử{% else %}Our pick{% endif %}</p>
        <p class="card-title"><a class="card-link" href="{{ place.url }}">{{ place.name }}</a></p>
        {% if place.address %}<p class="card-line">{{ place.address }}</p>{% endif %}
      </div>
      {% if reason %}<p class="card-note">{{ reason }}</p>{% endif %}
      <div class="card-footer">
        {% if place.directions_url %}
          <a class="btn icon-directions" href="{{ place.directions_url }}">{% if language == "vi" %}Chỉ đường{% else %}Directions{% endif %}</a>
        {% endif %}
        {% if place.phone_url %}
          <a class="btn icon-phone" href="{{ place.phone_url }}">{% if language == "vi" %}Gọi{% else %}Call{% endif %}</a>
        {% endif %}
        {% if place.is_sample %}<span class="card-badge">{% if language == "vi" %}Dữ liệu mẫu{% else %}Sample{% endif %}</span>{% endif %}
        {% if place.attribution %}<small class="card-credit">{{ place.attribution }}</small>{% endif %}
      </div>
    </div>
  fb: |
    *{{ place.name }}*{% if place.is_sample %} ({% if language == "vi" %}dữ liệu mẫu{% else %}sample{% endif %}){% endif %}
    {% if reason %}{{ reason }}{% endif %}

    {% if place.address %}• {{ place.address }}{% endif %}
    {% if place.phone %}• {{ place.phone }}{% endif %}
    {{ place.url }}
    {% if place.attribution %}{{ place.attribution }}{% endif %}
  zalo: |
    ⭐ {{ place.name }}{% if place.is_sample %} ({% if language == "vi" %}dữ liệu mẫu{% else %}sample{% endif %}){% endif %}
    {% if reason %}{{ reason }}{% endif %}

    {% if place.address %}📍 {{ place.address }}{% endif %}
    {% if place.phone %}📞 {{ place.phone }}{% endif %}
    👉 {{ place.url }}
    {% if place.attribution %}{{ place.attribution }}{% endif %}
  text: |
    {{ place.name }}{% if place.is_sample %} ({% if language == "vi" %}dữ liệu mẫu{% else %}sample{% endif %}){% endif %}
    {% if reason %}{{ reason }}{% endif %}
    {% if place.address %}- {{ place.address }}{% endif %}
    {{ place.url }}
    {% if place.attribution %}{{ place.attribution }}{% endif %}
sample:
  reason: A short walk away, and quiet in the afternoon.
