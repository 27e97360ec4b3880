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
  thanks, thank you, thx, tks, thks, tnx, ty, cheers, perfect, awesome, cảm ơn, cám ơn, thank, tuyệt,
  tuyệt vời, hay quá
farewell: bye, goodbye, bye bye, see you, good night, that's all, tạm biệt, hẹn gặp lại
assent: "ok, okay, oke, oki, okie, yes, yeah, yep, sure, got it, hmm, ừ, ừm, uh, uk, vâng, dạ, được rồi, rồi"
refusal: >-
  no, nope, nah, nothing, not really, none of these, none of them, never mind, không, ko, k, hok, hông, khum,
  thôi, khỏi, không cần, không phải, ko phải, không thích, ko thích, không ưng, tệ quá, chán quá

# What the guide cannot do.
booking: >-
  book a, book me, book the, book it, book for, to book, reserve, reservation, đặt bàn, đặt chỗ,
  đặt phòng, đặt vé, đặt trước
distance: how far, is it far, xa không, xa ko, xa k, có xa, bao xa
map: map, on a map, on the map, bản đồ

more: >-
  more, else, other, another, next, any others, what else, keep going, nữa, còn nữa, thêm, khác,
  tiếp, tiếp đi, tiếp theo, xem thêm
# With nothing else, these ask for the last answer, and for the last list. A bare "lai" may be a name.
again: >-
  again, repeat, one more time, xem lại, cho xem lại, gửi lại, nhắc lại, nói lại, lặp lại, hiện lại,
  liệt kê lại, lần nữa
list: the list, that list, danh sách, vừa rồi, lúc nãy
# "Is it cheap?" asks for a price, but "cheap" and "is there anything cheap?" for places.
priced: expensive, pricey, costly, cheap, affordable
cheaper: cheaper, less expensive, too expensive, rẻ hơn, đắt quá, mắc quá
near: near, around, close to, next to, gần, quanh, xung quanh, cạnh
# Near the one place under discussion, if there is one, and else near the visitor.
nearby: nearby, near by, close by, in the area
near_there: gần đó, quanh đó, xung quanh đó, gần đấy, quanh đấy

# "Does it have wifi?" is about one place, but "is there any with wifi?" is not.
has: has, have, serve, allow, offer, take, accept, is it, is the, có
any: any, is there, are there, anywhere, somewhere, you have, nào, gì

# Questions about one place.
details:
  hours: >-
    hours, opening hours, opening time, closing time, what time, when does, when do, when is,
    when will, how late, mấy giờ, mấy h, giờ mở cửa, giờ đóng cửa, giờ giấc, giờ hoạt động, khi nào,
    lúc nào, bao giờ
  # This may as well describe the places wanted, as in "cafés open now".
  open: >-
    open, close, closed, closing, opening, mở, mở cửa, đóng, đóng cửa, còn mở, đang mở
  address: >-
    address, where is, where exactly, directions, how do i get to, how to get to,
    how do i get, địa chỉ, nằm ở đâu, chỉ đường, đường đi, đi thế nào
  # "Where is it?", but also "where to eat?".
  where: where, ở đâu, chỗ nào
  phone: >-
    phone, phone number, telephone, call, contact, hotline, số điện thoại, điện thoại, sđt, số đt,
    liên hệ, gọi, gọi điện
  website: website, web site, web, homepage, facebook, trang web, fanpage
  price: >-
    how much, how expensive, price, cost, ticket, bao nhiêu, bao nhiêu tiền, giá cả, giá vé, mức giá,
    tiền vé, vé bao nhiêu,
    giá thế nào, giá sao, đắt không, đắt ko, mắc không, mắc ko, có đắt, có mắc
  rating: rating, review, how good, đánh giá, mấy sao, ngon không, ngon ko, ngon hơn
  about: >-
    tell me about, tell me more, tell me more about, more about, what is, details, information on,
    information about, info on, thông tin, chi tiết, kể thêm, nói thêm, giới thiệu về, là gì

# Which of the places shown.
positions:
  - first, number one, top one, đầu tiên, thứ nhất, quán đầu, chỗ đầu, cái đầu, quán đầu tiên, chỗ đầu tiên, cái đầu tiên
  - second, number two, thứ hai, thứ nhì
  - third, number three, thứ ba
  - fourth, number four, thứ tư
  - fifth, number five, thứ năm
  - sixth, number six, thứ sáu
  - seventh, number seven, thứ bảy
  - eighth, number eight, thứ tám
  - ninth, number nine, thứ chín
  - tenth, number ten, thứ mười
  - eleventh
  - twelfth
# The same with any number for N.
numbered: Nst, Nnd, Nrd, Nth, number N, thứ N, số N, quán N, cái N, chỗ N
last: >-
  last, last one, final one, cuối cùng, quán cuối, chỗ cuối, cái cuối, quán cuối cùng, chỗ cuối cùng,
  cái cuối cùng
pronoun: >-
  it, its, it's, that one, this one, that place, this place, there, they, them, their, đó, đấy, này,
  nó, ấy, họ
# After these, "thứ hai" is Monday. "Thứ bảy" is Saturday too when it opens a message.
before_weekday: mở, cửa, vào, ngày, sáng, trưa, chiều, tối, hôm
