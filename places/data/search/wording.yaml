# The words that hold a question together, by the part they play. Commas separate phrases.
# Write Vietnamese with its accents and English in the singular; the other forms match too.
# Where two phrases look alike without accents, the one that stands higher here wins.

within: >-
  in, at, on, inside, within, located in, ở, tại, trong, trên, thuộc, khu vực, ở khu, bên
near: >-
  near, near to, nearby to, close to, close by to, closest to, nearest to, next to, around, beside,
  opposite, by, not far from, walking distance from, walking distance of, walking distance to, gần,
  gần với, quanh, xung quanh, loanh quanh, cạnh, bên cạnh, kế, kế bên, sát, đối diện, ven
here: >-
  near me, nearby, near by, near here, close by, close to me, around me, around here, next to me,
  my location, where i am, near my location, near my hotel, near us, gần đây, gần tôi, gần mình,
  gần nhà tôi, gần nhà mình, quanh đây, xung quanh đây, gần chỗ tôi, gần chỗ mình, gần chỗ em, quanh tôi
nearest: nearest, closest, closer, nearer, gần nhất, gần hơn
centre: >-
  centre, center, central, downtown, city centre, city center, town centre, town center, centrally,
  middle of town, heart of town, heart of the city, middle of the city, trung tâm,
  trung tâm thành phố
street: street, st, road, rd, avenue, lane, đường, phố, ngõ, hẻm
called: >-
  called, named, name is, by the name, by the name of, with the name, with the name of, known as,
  tên là, có tên, có tên là
either: or, and, hoặc, hoặc là, hay, hay là, và
without: >-
  no, not, non, without, except, other than, don't want, don't like, don't eat, do not want, avoid,
  doesn't have, does not have, doesn't offer, does not offer, isn't, anything but, apart from,
  không phải, không có, không muốn, không thích, không ăn, không muốn ăn, trừ, ngoại trừ,
  ko phải, ko có, ko muốn, ko thích, ko ăn, k thích, hông thích, chán, dislike, hate,
  nothing, allergic, allergic to, allergy to, can't eat, cannot eat, can't have, don't drink,
  do not eat, do not like, tired of, sick of, bored of, fed up with, had enough, instead of,
  rather than, excluding, dị ứng, bị dị ứng, không ăn được, không uống, ghét, thay vì
indifferent: >-
  don't need, do not need, doesn't need, does not need, don't have to, doesn't have to,
  does not have to, no need, need not, don't care, do not care, don't mind, do not mind,
  doesn't matter, does not matter, no matter, regardless, no preference, not picky, not sure,
  don't know, do not know, không cần, no object, không quan trọng, khỏi cần, ko cần, k cần
with: with, offers, offering, has, includes, it have, they have, them have, cái nào có
serving: serves, serving, sells, selling, specializes in, specialises in, bán, phục vụ, có bán
best: >-
  best, top rated, best rated, highest rated, highly rated, well rated, good reviews, best reviews,
  ngon nhất, tốt nhất, đánh giá cao, đánh giá tốt, rating cao

cheap: >-
  cheap, cheaper, cheapest, cheaply, inexpensive, affordable, budget, low cost, low price,
  low priced, lower price, economical, bargain, not pricey, not too pricey,
  not expensive, not too expensive, less expensive, rẻ, giá rẻ, rẻ hơn, rẻ nhất, rẻ tiền, bình dân,
  giá sinh viên, giá mềm, tiết kiệm, không đắt, không mắc, hạt dẻ
moderate: >-
  moderate, moderately, mid range, midrange, medium price, medium priced, reasonably priced,
  mid price, mid priced, average price, average priced, middle price, reasonable price, tầm trung,
  giá vừa phải, phải chăng, giá hợp lý
expensive: >-
  expensive, upscale, upmarket, luxury, luxurious, fancy, high end, pricey, posh, high priced,
  high class, classy, fine dining, costly, sang trọng,
  cao cấp, sang chảnh, đắt tiền

open: >-
  open, opened, still open, open now, currently open, mở, mở cửa, đang mở, còn mở, đang mở cửa,
  còn mở cửa, còn bán, đang bán, chưa đóng cửa, đang hoạt động
late: >-
  late, late night, at night, midnight, after midnight, khuya, mở muộn, mở cửa muộn, đêm khuya,
  đêm, ăn đêm, ban đêm, về đêm
early: early, early morning, sáng sớm, mở sớm, mở cửa sớm
all_night: >-
  24 7, 24h, 24 24, 24 hours, 24 hour a day, all night, overnight, 24 giờ, xuyên đêm, cả đêm, qua đêm
evening: tonight, this evening, evening, tối nay, đêm nay, buổi tối
tomorrow: tomorrow, ngày mai, sáng mai, trưa mai, tối mai
until: until, till, til, đến, tới
weekdays:
  - monday, thứ hai, thứ 2
  - tuesday, thứ ba, thứ 3
  - wednesday, thứ tư, thứ 4
  - thursday, thứ năm, thứ 5
  - friday, thứ sáu, thứ 6
  - saturday, weekend, thứ bảy, thứ 7, t7, cuối tuần
  - sunday, chủ nhật, cn

# Words that say nothing of which place is meant.
filler: >-
  a, an, the, this, that, these, those, some, any, all, each, every, another, other, else, more,
  most, much, many, few, several, couple, lot, bit, one, two, three, four, five, six, i, i'm, i'd,
  i'll, i've, me, my, we, we're, we'd, we'll, our, us, you, you're, your, it, its, they, them,
  their, there, there's, here, he, she, his, her, am, is, are, was, were, be, been, being, do, does,
  did, don't, doesn't, have, had, having, can, can't, could, will, would, shall, should, may, might,
  must, to, of, for, from, as, about, into, up, out, over, off, if, so, but, than, then, too, also,
  just, only, very, really, quite, still, again, well, maybe, perhaps, possible, possibly,
  preferably, ideally, actually, instead, rather, while, when, where, where's, what, what's, which,
  who, how, why, hi, hello, hey, good morning, good afternoon, good evening, please, pls, thanks,
  thank, yes, yeah, ok, okay, sure, oh, um, sorry, excuse, want, wanted, wanna, need, needed, like,
  love, prefer, hope, hoping, wish, fancy a, feel, craving, try, trying, look, looking, find,
  finding, search, searching, seek, seeking, locate, located, show, list, give, get, getting, tell,
  know, help, assist, recommend, recommended, recommendation, suggest, suggestion, idea, option,
  choice, wondering, think, thinking, interested, plan, planning, go, going, come, coming, take,
  grab, buy, make, check, let, let's, visit, visiting, see, staying, travel, traveling, travelling,
  trip, reserve, reservation, book a, book me, to book, table, watch,
  enjoy, relax, hang out, meet, bring, spend, interested in, information, information on, info, info on,
  detail, available,
  particular, specific, certain, place, spot, venue, location, somewhere, anywhere, something,
  anything, thing, stuff, kind, type, sort, style, cuisine, dish, area, part, side, end, section,
  town, city, district, ward, neighbourhood, neighborhood, in town, local, locally, good, great,
  nice, better, top, decent, lovely, cool, fun, interesting, popular, famous, well known, tasty,
  delicious, yummy, authentic, real, proper, favourite, favorite, must see, must try, worth, now,
  right now, today, currently, moment, morning, afternoon, day, time, soon, later, next, week, price, priced,
  range, cost, rating, rated, address, phone, number, website, hours, opening hours, close, closes,
  people, person, friend, wife, husband, partner, girlfriend, boyfriend, parent, my family,
  mom, mum, mother, dad, father, colleague,
  able, absolutely, accommodate, add, advice, advise, afraid, after, ago, ahead, almost, along,
  already, although, among, always, amazing, appreciate, arrange, arrive, ask, assistance, attend,
  availability, aware, away, awesome, back, based, basically, because, before, begin, believe,
  booking, both, brought, business trip, came, cannot, care, chance, choose, comfortable,
  complimentary, consider, contact, convenient, couldn't, curious, decide, definitely, desire, didn't,
  different, direct, direction, done, down, dream, during, dying, either, enough, especially, even,
  ever, everyone, everything, exactly, excellent, excited, exciting, experience, fan, fantastic, far,
  feature, figure, fine, first, fit, found, further, general, generally, glad, gonna, got, gotta,
  greeting, guess, guy, happen, happy, haven't, head, hear, heard, helpful, hiya, holiday, howdy,
  however, hopefully, important, include, included, including, inquire, interest, itinerary, joint,
  eatery, establishment, keep, kindly, last, learn, leave, level, listing, little, mainly,
  matter, mean, mention, mind, mood, myself, name, necessary, never, new, night, nothing but, nothing about, often, once,
  ones, own, particularly, perfect, pick, point, portion, postcode, post code, potential, potentially,
  preferable, preference, preferred, pretty, probably, provide, put, quality, question, quick, quickly,
  read, ready, reason, recently, region, regarding, regular, remember, request, require, requirement,
  right, run, said, same, say, seem, seen, sent, service, set, similar, simply, since, situated,
  someone, somebody, anyone, anybody, sometime, sound, special, specifically, start, such, suit,
  suitable, supposed, surprise, talk, taste, though, thought, through, throughout, told, total,
  toward, unique, upcoming, use, usually, vacation, various, vicinity, visitor, wait, way, went, we've,
  whatever, whether, whole, whose, willing, won't, wonder, wonderful, wouldn't, year, yet, you'd,
  that's, here's, hi there, fare, foodie, m, s, d, ll,
  branch, outlet, meant, u, ur, plz, wat, wht, wher, gimme, lemme, nah, nope,
  my hotel, our hotel, vietnam, viet nam,
  tôi, mình, tớ, tui, em, anh, chị, bạn, chúng tôi, chúng mình, tụi mình, bọn mình, mọi người,
  người, bạn bè, người yêu, ad, shop ơi, ơi, ạ, à, ừ, nhé, nha, nhỉ, nhá, nè, hả, vậy, thế, đi, với,
  đó, đấy, đây, này, kia, ấy, nào, gì, đâu, sao, không, ko, k, hông, hok, chưa, có, là, thì, mà,
  của, cho, để, về, từ, được, đc, cũng, còn, nữa, thêm, khác, rất, lắm, quá, hơi, khá, thật, hơn,
  một, vài, mấy, những, các, nhiều, ít, chút, một chút, một số, tất cả, đang, sẽ, đã, nên, cần,
  muốn, thích, thèm, định, hãy, xin, xin chào, chào, chào bạn, cảm ơn, vui lòng, làm ơn, giúp, giùm,
  dùm, tìm, kiếm, tìm kiếm, hỏi, cho hỏi, cho tôi, cho mình, cho em, cho anh, cho chị, cho xin, biết,
  cho biết, cho xem, xem, chỉ, gợi ý, giới thiệu, đề xuất, tư vấn, liệt kê, danh sách, thông tin, mua, ghé,
  thử, thăm, ngồi, đặt bàn, quán, tiệm, chỗ, chỗ nào, nơi, địa điểm, địa chỉ, món, đồ, loại, kiểu,
  cái, khu, vùng, quận, huyện, phường, thành phố, tp, tỉnh, ngon, ngon ngon, tốt, đẹp, ổn, xịn, chuẩn,
  hay ho, thú vị, hấp dẫn, nổi tiếng, đẹp nhất, nổi tiếng nhất, uy tín, chất lượng, phù hợp, hợp,
  bây giờ, giờ, giờ này, hiện tại, lúc, lúc này, hôm nay, nay, vào, khoảng, tầm, buổi sáng,
  buổi trưa, buổi chiều, sáng nay, trưa nay, chiều nay, giá, số điện thoại, sđt, mấy giờ, đóng cửa,
  giờ mở cửa, ở đâu, ở đây, ở đó, như thế nào, thì sao, việt nam, chi nhánh, cơ sở, thôi, cơ,
  không biết, ko biết, k biết, bố mẹ, ba mẹ, đồng nghiệp,
  ý là, ý mình là, ý tôi là, ý em là, xíu, tí, luôn, nhen, e, mk, mik, mn, vs, v, z, j, dc, hem, khum, kh, ak, bn
