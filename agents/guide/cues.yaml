# What the guide listens for itself. All else in a message is left to search.
# Commas separate phrases. Write Vietnamese with its accents; it matches without them too.

# Small talk, answered only when the message holds nothing more.
greeting: >-
  hi, hello, hey, hi there, good morning, good afternoon, good evening, how are you, xin chào, chào,
  chào bạn, chào buổi sáng, alo, a lô, hế lô, bạn khỏe không
identity: >-
  who are you, what are you, what can you do, what do you do, how do you work, how does this work,
  are you a bot, are you a robot, are you an ai, are you ai, are you human, are you a human,
  are you real, are you a real person, are you chatgpt, your name, help, bạn là ai, bạn là gì,
  em là ai, mày là ai, bạn tên gì, bạn tên là gì, làm được gì, giúp được gì, giúp gì, bot, chatbot,
  người thật, hướng dẫn, trợ giúp
thanks: >-
  thanks, thank you, thx, ty, cheers, perfect, awesome, cảm ơn, cám ơn, thank, tuyệt, tuyệt vời, hay quá
farewell: bye, goodbye, bye bye, see you, good night, that's all, tạm biệt, hẹn gặp lại
assent: "ok, okay, oke, oki, yes, yeah, no, nope, sure, got it, hmm, ừ, ừm, vâng, dạ, được rồi, thôi, rồi"

more: >-
  more, else, other, another, next, any others, what else, keep going, nữa, còn nữa, thêm, khác,
  tiếp, tiếp đi, tiếp theo, xem thêm
cheaper: cheaper, less expensive, too expensive, rẻ hơn, đắt quá, mắc quá
near: near, around, close to, next to, nearby, gần, quanh, xung quanh, cạnh

# Questions about one place.
details:
  hours: >-
    hours, opening hours, opening time, closing time, what time, when does, when do, when is,
    when will, how late, mấy giờ, giờ mở cửa, giờ đóng cửa, giờ giấc, giờ hoạt động, khi nào,
    lúc nào, bao giờ
  # This may as well describe the places wanted, as in "cafés open now".
  open: >-
    open, close, closed, closing, opening, mở, mở cửa, đóng, đóng cửa, còn mở, đang mở
  address: >-
    address, where is, where's, where exactly, directions, how do i get to, how to get to,
    how do i get, địa chỉ, nằm ở đâu, chỉ đường, đường đi, đi thế nào
  # "Where is it?", but also "where to eat?".
  where: where, ở đâu, chỗ nào
  phone: >-
    phone, phone number, telephone, call, contact, hotline, số điện thoại, điện thoại, sđt, số đt,
    liên hệ, gọi, gọi điện
  website: website, web site, web, homepage, facebook, trang web, fanpage
  price: >-
    how much, how expensive, price, cost, ticket, bao nhiêu, bao nhiêu tiền, giá cả, giá vé, mức giá,
    giá thế nào, giá sao, đắt không, mắc không, có đắt
  rating: rating, review, how good, đánh giá, mấy sao, ngon không
  about: >-
    tell me about, tell me more, tell me more about, more about, what is, details, information on,
    information about, info on, thông tin, chi tiết, kể thêm, nói thêm, giới thiệu về, là gì

# Which of the places shown.
positions:
  - first, 1st, number 1, number one, top one, đầu tiên, thứ nhất, thứ 1, số 1, quán đầu, chỗ đầu, cái đầu
  - second, 2nd, number 2, number two, thứ hai, thứ 2, thứ nhì, số 2
  - third, 3rd, number 3, number three, thứ ba, thứ 3, số 3
  - fourth, 4th, number 4, number four, thứ tư, thứ 4, số 4
  - fifth, 5th, number 5, number five, thứ năm, thứ 5, số 5
  - sixth, 6th, number 6, thứ sáu, thứ 6, số 6
last: last, last one, final one, cuối cùng, quán cuối, chỗ cuối, cái cuối
pronoun: >-
  it, its, it's, that one, this one, that place, this place, there, they, them, their, đó, đấy, này,
  nó, ấy, họ
# After these, "thứ hai" is Monday.
before_weekday: mở, cửa, vào, ngày, sáng, trưa, chiều, tối, hôm
