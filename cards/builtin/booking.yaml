key: booking
name: Booking
description: The details of a booking, for the visitor to confirm or change.
fields:
  venue: {type: text, required: true, description: The name of the place}
  time: {type: text, required: true, description: "The day and time, in the visitor's language"}
  guests: {type: number, description: How many people}
  guest_name: {type: text, description: Whose name it is under}
  note: {type: text, description: Any special request}
tabs:
  web: |
    <div class="card">
      <div class="card-body">
        <p class="card-label">{% if language == "vi" %}Yêu cầu đặt chỗ{% else %}Booking request{% endif %}</p>
        <p class="card-title">{{ venue }}</p>
        <ul class="card-rows">
          <li>{% if language == "vi" %}Thời gian{% else %}When{% endif %} <b>{{ time }}</b></li>
          {% if guests %}<li>{% if language == "vi" %}Số khách{% else %}Guests{% endif %} <b>{{ guests }}</b></li>{% endif %}
          {% if guest_name %}<li>{% if language == "vi" %}Tên{% else %}Name{% endif %} <b>{{ guest_name }}</b></li>{% endif %}
        </ul>
      </div>
      {% if note %}<p class="card-note">{{ note }}</p>{% endif %}
      <div class="card-footer">
        {% if language == "vi" %}
          <button class="btn btn-primary" data-reply="Xác nhận đặt chỗ tại {{ venue }}, {{ time }}">Xác nhận</button>
          <button class="btn" data-reply="Tôi muốn đổi yêu cầu đặt chỗ tại {{ venue }}">Thay đổi</button>
        {% else %}
          <button class="btn btn-primary" data-reply="Confirm my booking at {{ venue }}, {{ time }}">Confirm</button>
          <button class="btn" data-reply="I want to change my booking at {{ venue }}">Change</button>
        {% endif %}
      </div>
    </div>
  fb: |
    *{% if language == "vi" %}Yêu cầu đặt chỗ{% else %}Booking request{% endif %}: {{ venue }}*

    • {{ time }}
    {% if guests %}• {% if language == "vi" %}Số khách{% else %}Guests{% endif %}: {{ guests }}{% endif %}
    {% if guest_name %}• {% if language == "vi" %}Tên{% else %}Name{% endif %}: {{ guest_name }}{% endif %}
    {% if note %}• {{ note }}{% endif %}

    {% if language == "vi" %}Nhắn "xác nhận" nếu đúng.{% else %}Reply "confirm" if this is right.{% endif %}
  zalo: |
    {% if language == "vi" %}Yêu cầu đặt chỗ{% else %}Booking request{% endif %}: {{ venue }}

    🕒 {{ time }}
    {% if guests %}👥 {% if language == "vi" %}Số khách{% else %}Guests{% endif %}: {{ guests }}{% endif %}
    {% if guest_name %}🙋 {{ guest_name }}{% endif %}
    {% if note %}📝 {{ note }}{% endif %}

    👉 {% if language == "vi" %}Nhắn "xác nhận" nếu đúng.{% else %}Reply "confirm" if this is right.{% endif %}
  text: |
    {% if language == "vi" %}Yêu cầu đặt chỗ{% else %}Booking request{% endif %}: {{ venue }}, {{ time }}
    {% if guests %}- {% if language == "vi" %}Số khách{% else %}Guests{% endif %}: {{ guests }}{% endif %}
    {% if guest_name %}- {% if language == "vi" %}Tên{% else %}Name{% endif %}: {{ guest_name }}{% endif %}
    {% if note %}- {{ note }}{% endif %}
    {% if language == "vi" %}Nhắn "xác nhận" nếu đúng.{% else %}Reply "confirm" if this is right.{% endif %}
sample:
  venue: Bếp Nhà
  time: Saturday, 19:00
  guests: 4
  note: A table by the window, please.
