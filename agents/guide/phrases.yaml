# What the guide says. Each phrase is Markdown, and whatever fills its {blanks} is escaped first.
en:
  introduction: >-
    I'm this site's built-in guide. I follow simple rules and am not an AI model. Ask me for a kind
    of place, a dish or a name, and add an area, a landmark, “open now” or “cheap” if you like.
  greeting: Hello!
  thanks: You're welcome! Ask me if you need another place.
  farewell: Goodbye, and enjoy your outing!
  assent: What kind of place would you like to find?
  refusal: All right. Tell me another kind of place or another area, and I'll look again.
  no_booking: If a place's card has a Book button, tap it. Otherwise please contact the place itself; its card has the phone number, if I know it.
  no_staff: I can't bring a person into this chat now. To reach a place, use the phone number on its card.
  nothing_to_cancel: Nothing is under way to cancel. If you mean a booking, tap “Cancel the booking” on its card, or write “cancel” and its reference.
  no_routes: I can't work out routes. Use the directions on a place's card, or ask for places near a landmark.
  no_map: I can't draw maps. Use the directions on a place's card, or the map button under a list, if there is one.
  failed: I couldn't look that up. Please try again.
  gone: That place is no longer in the catalog.

  places: places
  serving: for {}
  words: matching {}
  with: with {}
  without: without {}
  other_than: other than {}
  in: in {}
  outside: outside {}
  near: near {}
  near_visitor: near you
  radius: (within {distance})
  open_now: that are open now
  open: that are open at that time
  cheap: cheap {}
  moderate: moderately priced {}
  expensive: upscale {}
  cheaper: cheaper {}
  uncountable: [food, parking, karaoke, art, police, information, exchange]
  and: and

  some: "Here are some {subject}:"
  all: "I found these {subject}:"
  one: "Among {subject}, I know just this one:"
  more: "More {subject}:"
  named_one: "Here it is:"
  named: "Here is what I found for {name}:"
  which: Tell me which one you mean, such as “the first one”.
  closest: The closest of these is about {distance} away.
  within: The closest is within {distance} of you.
  distance: It is about {distance} away.
  offer_more: Say “more” to see others.
  no_more: I know of no more {subject}.
  none: I found no {subject}.
  none_hint: I can only search this catalog. Try a kind of place, a dish or a name, or another area.
  none_cheaper: I know of no cheaper {subject}.
  no_prices: I have no prices for these places, so I can't tell which are cheaper.
  same_again: These are from your last search. For something else, name a kind of place, a dish or an area.
  too_vague: I can't tell from that what to look for. Name a kind of place, a dish or an area.
  nothing_shown: I haven't shown you any places yet. What are you looking for?
  no_such_position: My last list has only {count}. Which one do you mean?
  not_confirmed: I couldn't confirm that any of them has {labels}.
  ignored: I didn't take {labels} into account.
  known_hours_only: I only count places whose hours I know.
  unmet:
    location: I don't know where you are yet. Share your location, or name a street, district or landmark.
    landmark: I don't know where {near} is. Try a street, a district or a well-known landmark.
    landmark_itself: I have no card for the landmark itself.
    category: I found none of the very kind you named, but these meet the rest.
    hours: I know of none that is open then. I have no hours for these, so check before you go.
    price: I have no prices for these, so I couldn't choose by price.
    rating: I have no ratings for these, so I can't say which is best.
    spelling: Nothing is spelled quite like that, so these are the nearest names.

  every_day: "{place} is open every day, {hours}."
  always: "{place} is open 24 hours a day."
  today: "{place} is open today {hours}."
  not_today: "{place} is closed today."
  hours_as_typed: "{place} gives its hours as {hours}."
  now_open: It's open now.
  now_closed: It's closed now.
  closed: closed
  days: {Mon: Mon, Tue: Tue, Wed: Wed, Thu: Thu, Fri: Fri, Sat: Sat, Sun: Sun}
  address: "{place} is at {value}."
  area: "{place} is in {value}. I don't have its street address."
  phone: You can call {place} on {value}.
  website: The website of {place} is {value}
  price: "{place} is {value}."
  price_levels: [cheap, moderately priced, expensive, very expensive]
  rating: "{place} is rated {value} out of 5."
  about: "{place}: {value}"
  has:
    "yes": "{place} has {feature}."
    "no": "{place} doesn't have {feature}."
    unknown: I don't know whether {place} has {feature}.
  unknown:
    hours: I don't have opening hours for {place}.
    address: I don't have a street address for {place}.
    phone: I don't have a phone number for {place}.
    website: I don't have a website for {place}.
    price: I don't have prices for {place}.
    rating: I don't have a rating for {place}.
    about: All I know of {place} is on its card.
  decimal_mark: "."

vi:
  introduction: >-
    Mình là trợ lý có sẵn của trang này, trả lời theo quy tắc đơn giản chứ không phải mô hình AI.
    Bạn cứ hỏi loại địa điểm, món ăn hoặc tên quán, kèm khu vực, địa danh, “đang mở cửa” hay
    “giá rẻ” nếu cần nhé.
  greeting: Xin chào!
  thanks: Không có gì! Cần tìm chỗ nào nữa bạn cứ hỏi nhé.
  farewell: Tạm biệt, chúc bạn đi chơi vui!
  assent: Bạn muốn tìm địa điểm như thế nào?
  refusal: Vâng. Bạn cho mình loại địa điểm hoặc khu vực khác, mình tìm lại nhé.
  no_booking: Nếu thẻ của quán có nút Đặt bàn, bạn bấm vào đó. Nếu không, bạn liên hệ trực tiếp nhé; số điện thoại, nếu có, nằm trên thẻ địa điểm.
  no_staff: Hiện mình không mời được nhân viên vào cuộc trò chuyện này. Để liên hệ một địa điểm, bạn gọi số trên thẻ nhé.
  nothing_to_cancel: Hiện không có việc gì đang làm dở để hủy. Nếu muốn hủy bàn đã đặt, bạn bấm “Hủy đặt bàn” trên thẻ, hoặc nhắn “hủy” kèm mã đặt bàn nhé.
  no_routes: Mình không tính được đường đi. Bạn bấm chỉ đường trên thẻ, hoặc hỏi những chỗ gần một địa danh nhé.
  no_map: Mình không vẽ được bản đồ. Bạn bấm chỉ đường trên thẻ, hoặc nút bản đồ dưới danh sách nếu có nhé.
  failed: Mình chưa tra cứu được. Bạn thử lại nhé.
  gone: Địa điểm đó không còn trong danh mục.

  places: địa điểm
  serving: có {}
  words: khớp với {}
  with: có {}
  without: không có {}
  other_than: không phải {}
  in: ở {}
  outside: ngoài {}
  near: gần {}
  near_visitor: gần bạn
  radius: (trong vòng {distance})
  open_now: đang mở cửa
  open: mở cửa vào giờ đó
  cheap: "{} giá rẻ"
  moderate: "{} giá vừa phải"
  expensive: "{} cao cấp"
  cheaper: "{} rẻ hơn"
  and: và

  some: "Đây là vài {subject}:"
  all: "Đây là các {subject}:"
  one: "Mình chỉ biết một {subject}:"
  more: "Thêm {subject}:"
  named_one: "Đây nhé:"
  named: "Mình tìm được những nơi này cho {name}:"
  which: Bạn hỏi về chỗ nào? Cứ nói, chẳng hạn, “chỗ đầu tiên”.
  closest: Chỗ gần nhất trong số này cách khoảng {distance}.
  within: Chỗ gần nhất cách bạn không quá {distance}.
  distance: Chỗ này cách khoảng {distance}.
  offer_more: Nhắn “còn nữa không” để xem thêm nhé.
  no_more: Mình đã giới thiệu hết các {subject} rồi.
  none: Mình không tìm thấy {subject}.
  none_hint: Mình chỉ tìm được trong danh mục này. Bạn thử loại địa điểm, món ăn, tên quán hoặc khu vực khác nhé.
  none_cheaper: Trong các {subject}, mình không biết chỗ nào rẻ hơn.
  no_prices: Mình không có giá của những chỗ này nên chưa biết chỗ nào rẻ hơn.
  same_again: Đây vẫn là kết quả vừa tìm. Nếu muốn tìm khác, bạn cho mình loại địa điểm, món ăn hoặc khu vực nhé.
  too_vague: Mình chưa rõ bạn muốn tìm gì. Bạn cho mình loại địa điểm, món ăn hoặc khu vực nhé.
  nothing_shown: Mình chưa giới thiệu địa điểm nào. Bạn đang muốn tìm gì?
  no_such_position: Danh sách vừa rồi chỉ có {count} địa điểm. Bạn hỏi về chỗ nào?
  not_confirmed: Mình chưa rõ những chỗ này có {labels} hay không.
  ignored: Mình chưa tính đến {labels}.
  known_hours_only: Mình chỉ tính những chỗ đã rõ giờ mở cửa.
  unmet:
    location: Mình chưa biết bạn đang ở đâu. Bạn chia sẻ vị trí, hoặc cho mình tên đường, quận hay địa danh gần đó nhé.
    landmark: Mình không biết {near} ở đâu. Bạn thử tên đường, quận hoặc một địa danh nổi tiếng nhé.
    landmark_itself: Danh mục chưa có chính địa danh này.
    category: Mình không thấy chỗ nào đúng loại bạn hỏi, nhưng những chỗ này đáp ứng các yêu cầu còn lại.
    hours: Mình không biết chỗ nào chắc chắn mở cửa lúc đó. Những chỗ này chưa rõ giờ, bạn nên hỏi trước khi đến.
    price: Mình không có giá của những chỗ này nên chưa lọc được theo giá.
    rating: Những chỗ này chưa có điểm đánh giá nên mình chưa biết chỗ nào tốt nhất.
    spelling: Không có tên nào viết đúng như vậy, nên đây là những tên gần giống nhất.

  every_day: "{place} mở cửa hằng ngày, {hours}."
  always: "{place} mở cửa suốt 24 giờ."
  today: Hôm nay {place} mở cửa {hours}.
  not_today: Hôm nay {place} đóng cửa.
  hours_as_typed: "{place} ghi giờ mở cửa là {hours}."
  now_open: Hiện đang mở cửa.
  now_closed: Hiện đang đóng cửa.
  closed: đóng cửa
  days: {Mon: Thứ Hai, Tue: Thứ Ba, Wed: Thứ Tư, Thu: Thứ Năm, Fri: Thứ Sáu, Sat: Thứ Bảy, Sun: Chủ nhật}
  address: "{place} ở {value}."
  area: "{place} ở {value}. Mình chưa có địa chỉ cụ thể."
  phone: Số điện thoại của {place} là {value}.
  website: Trang web của {place} là {value}
  price: "{place} có mức giá {value}."
  price_levels: [bình dân, vừa phải, khá cao, rất cao]
  rating: "{place} được đánh giá {value} trên 5."
  about: "{place}: {value}"
  has:
    "yes": "{place} có {feature}."
    "no": "{place} không có {feature}."
    unknown: Mình chưa rõ {place} có {feature} hay không.
  unknown:
    hours: Mình chưa có giờ mở cửa của {place}.
    address: Mình chưa có địa chỉ cụ thể của {place}.
    phone: Mình chưa có số điện thoại của {place}.
    website: Mình chưa có trang web của {place}.
    price: Mình chưa có thông tin giá của {place}.
    rating: Mình chưa có điểm đánh giá của {place}.
    about: Mình chỉ biết về {place} những gì có trên thẻ.
  decimal_mark: ","
