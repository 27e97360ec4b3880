# The demo's places, by city. Landmarks are real; their pins and hours are approximate.
# A place with `invented` details is a made-up business, and its phone number cannot be dialled.
Hà Nội:

- name: Hồ Hoàn Kiếm
  name_en: Hoan Kiem Lake
  other_names: [Hồ Gươm, Sword Lake, Bờ Hồ]
  categories: [lake, attraction]
  address: Đinh Tiên Hoàng
  district: Hoàn Kiếm
  point: [21.0288, 105.8525]
  opening_hours: 24/7
  scene: lake
  about_vi: Hồ nước giữa lòng thủ đô, có Tháp Rùa và lối đi bộ rợp bóng cây.
  about_en: The lake at the heart of the capital, with Turtle Tower and a shaded path around it.

- name: Đền Ngọc Sơn
  name_en: Ngoc Son Temple
  other_names: [Temple of the Jade Mountain]
  categories: [temple, attraction]
  address: Đinh Tiên Hoàng
  district: Hoàn Kiếm
  point: [21.0307, 105.8524]
  scene: temple
  about_vi: Ngôi đền trên đảo nhỏ, nối với bờ bằng cầu Thê Húc sơn đỏ.
  about_en: A temple on an islet, reached by the red The Huc Bridge.

- name: Văn Miếu – Quốc Tử Giám
  name_en: Temple of Literature
  other_names: [Văn Miếu]
  categories: [temple, historic, attraction]
  address: 58 Quốc Tử Giám
  district: Đống Đa
  point: [21.0286, 105.8357]
  opening_hours: 08:00-17:00
  scene: temple
  about_vi: Nơi thờ Khổng Tử và trường đại học đầu tiên của Việt Nam, với 82 bia tiến sĩ.
  about_en: A Confucian temple and Vietnam's first university, with 82 stone stelae of its graduates.

- name: Chùa Trấn Quốc
  name_en: Tran Quoc Pagoda
  categories: [pagoda, attraction]
  address: Thanh Niên
  district: Tây Hồ
  point: [21.0479, 105.8368]
  scene: pagoda
  about_vi: Ngôi chùa cổ bậc nhất thành phố, với tháp gạch đỏ soi bóng xuống mặt nước.
  about_en: One of the city's oldest pagodas, its red brick tower rising over the water.

- name: Hồ Tây
  name_en: West Lake
  categories: [lake, attraction]
  district: Tây Hồ
  point: [21.056, 105.82]
  opening_hours: 24/7
  about_vi: Hồ lớn nhất nội thành, hợp để đạp xe và ngắm hoàng hôn.
  about_en: The inner city's largest lake, good for cycling and sunsets.

- name: Hoàng thành Thăng Long
  name_en: Imperial Citadel of Thang Long
  other_names: [Hoàng thành]
  categories: [castle, historic, attraction]
  address: 19C Hoàng Diệu
  district: Ba Đình
  point: [21.0352, 105.8403]
  opening_hours: 08:00-17:00
  scene: temple
  about_vi: Trung tâm quyền lực của nhiều triều đại, nay là di sản thế giới.
  about_en: The seat of many dynasties, now a World Heritage Site.

- name: Bảo tàng Dân tộc học Việt Nam
  name_en: Vietnam Museum of Ethnology
  categories: [museum]
  address: Nguyễn Văn Huyên
  district: Cầu Giấy
  point: [21.0406, 105.7987]
  opening_hours: Tu-Su 08:30-17:30
  scene: museum
  about_vi: Đời sống của 54 dân tộc, cùng khu vườn có nhà truyền thống. Hợp với trẻ em.
  about_en: The life of 54 ethnic groups, with traditional houses in the garden. Good for children.

- name: Bảo tàng Lịch sử Quốc gia
  name_en: Vietnam National Museum of History
  categories: [museum]
  address: 1 Tràng Tiền
  district: Hoàn Kiếm
  point: [21.0247, 105.8597]
  opening_hours: 08:00-12:00,13:30-17:00
  scene: museum
  about_vi: Trống đồng, gốm và cổ vật cung đình trong một tòa nhà kiểu Đông Dương.
  about_en: Bronze drums, ceramics and court treasures in an Indochinese-style building.

- name: Bảo tàng Phụ nữ Việt Nam
  name_en: Vietnamese Women's Museum
  categories: [museum]
  address: 36 Lý Thường Kiệt
  district: Hoàn Kiếm
  point: [21.0234, 105.8516]
  opening_hours: 08:00-17:00
  scene: museum
  about_vi: Chuyện về phụ nữ trong gia đình, lịch sử và thời trang.
  about_en: Stories of women in family life, history and fashion.

- name: Bảo tàng Mỹ thuật Việt Nam
  name_en: Vietnam National Fine Arts Museum
  categories: [museum]
  address: 66 Nguyễn Thái Học
  district: Ba Đình
  point: [21.0307, 105.837]
  opening_hours: 08:30-17:00
  about_vi: Tranh sơn mài, tranh lụa và điêu khắc cổ.
  about_en: Lacquer, silk painting and early sculpture.

- name: Di tích Nhà tù Hỏa Lò
  name_en: Hoa Lo Prison
  other_names: [Hỏa Lò]
  categories: [museum, historic]
  address: 1 Hỏa Lò
  district: Hoàn Kiếm
  point: [21.0253, 105.8465]
  opening_hours: 08:00-17:00
  about_vi: Nhà tù do người Pháp xây cuối thế kỷ 19, nay là nơi trưng bày.
  about_en: A prison built by the French in the late 19th century, now a museum.

- name: Nhà thờ Lớn Hà Nội
  name_en: St. Joseph's Cathedral
  other_names: [Nhà thờ Lớn]
  categories: [church, attraction]
  address: 40 Nhà Chung
  district: Hoàn Kiếm
  point: [21.0287, 105.8489]
  scene: cathedral
  about_vi: Nhà thờ kiểu Gothic có hai tháp chuông, khánh thành năm 1886.
  about_en: A neo-Gothic cathedral with two bell towers, opened in 1886.

- name: Chợ Đồng Xuân
  name_en: Dong Xuan Market
  categories: [marketplace, attraction]
  address: Đồng Xuân
  district: Hoàn Kiếm
  point: [21.0382, 105.8497]
  opening_hours: 06:00-18:00
  scene: market
  about_vi: Chợ có mái lớn nhất phố cổ, bán vải, đồ khô và đồ gia dụng.
  about_en: The Old Quarter's largest covered market, for fabric, dried goods and housewares.

- name: Cà phê Rùa Ngủ Trưa
  name_en: Napping Turtle Café
  categories: [cafe]
  address: Hàng Khay
  district: Hoàn Kiếm
  point: [21.0257, 105.8519]
  opening_hours: 07:00-22:30
  scene: coffee
  about_vi: Cà phê trứng và ban công nhìn ra hồ.
  about_en: Egg coffee and a balcony with a lake view.
  invented:
    rating: 4.7
    rating_count: 812
    price_level: 1
    phone: +84 000 000 101
    website: https://example.com/napping-turtle-cafe
    attributes: {cuisine: coffee_shop, internet_access: wlan, outdoor_seating: 'yes'}

- name: Cà phê Phin Đếm Giọt
  name_en: Counting Drops Coffee
  categories: [cafe]
  address: Cầu Gỗ
  district: Hoàn Kiếm
  point: [21.0323, 105.8531]
  opening_hours: 06:30-18:00
  scene: coffee
  about_vi: Cà phê phin rang tại chỗ, ghế đẩu vỉa hè.
  about_en: Filter coffee roasted in house, on pavement stools.
  invented:
    rating: 4.5
    rating_count: 364
    price_level: 1
    phone: +84 000 000 102
    website: https://example.com/counting-drops-coffee
    attributes: {cuisine: coffee_shop, takeaway: 'yes'}

- name: Cà phê Gác Mây Thứ Tám
  name_en: Eighth Cloud Loft Café
  categories: [cafe]
  address: Hàng Trống
  district: Hoàn Kiếm
  point: [21.0296, 105.8502]
  opening_hours: 08:00-23:00
  scene: tea
  about_vi: Căn gác yên tĩnh để làm việc, có trà sen và cà phê cốt dừa.
  about_en: A quiet loft to work in, with lotus tea and coconut coffee.
  invented:
    rating: 4.6
    rating_count: 227
    price_level: 2
    phone: +84 000 000 103
    website: https://example.com/eighth-cloud-loft-cafe
    attributes: {cuisine: coffee_shop;tea, internet_access: wlan, air_conditioning: 'yes'}

- name: Cà phê Cú Mèo Đọc Sách
  name_en: Reading Owl Café
  categories: [cafe]
  address: Lò Sũ
  district: Hoàn Kiếm
  point: [21.0309, 105.8552]
  opening_hours: 24/7
  about_vi: Mở suốt đêm, có tủ sách cũ và bánh ngọt.
  about_en: Open all night, with second-hand books and cake.
  invented:
    rating: 4.2
    rating_count: 158
    price_level: 2
    phone: +84 000 000 104
    website: https://example.com/reading-owl-cafe
    attributes: {cuisine: coffee_shop;cake, internet_access: wlan}

- name: Phở Nồi Đồng Kể Chuyện
  name_en: Talking Copper Pot Pho
  categories: [restaurant]
  address: Hàng Vải
  district: Hoàn Kiếm
  point: [21.0353, 105.8468]
  opening_hours: 06:00-10:30,17:30-21:00
  scene: pho
  about_vi: Phở bò tái, chín, nước dùng ninh qua đêm.
  about_en: Beef pho noodle soup, its broth simmered overnight.
  invented:
    rating: 4.6
    rating_count: 1204
    price_level: 1
    phone: +84 000 000 105
    website: https://example.com/talking-copper-pot-pho
    attributes: {cuisine: vietnamese;pho;noodle}

- name: Phở Gà Gáy Canh Tư
  name_en: Fourth Watch Chicken Pho
  categories: [restaurant]
  address: Triệu Việt Vương
  district: Hai Bà Trưng
  point: [21.0152, 105.8502]
  opening_hours: 18:00-03:00
  scene: pho
  about_vi: Phở gà lá chanh cho người ăn khuya.
  about_en: Chicken pho with lime leaf, for late nights.
  invented:
    rating: 4.3
    rating_count: 431
    price_level: 1
    phone: +84 000 000 106
    website: https://example.com/fourth-watch-chicken-pho
    attributes: {cuisine: vietnamese;pho;chicken}

- name: Bún chả Quạt Nan Biết Bay
  name_en: Flying Fan Bun Cha
  categories: [restaurant]
  address: Hàng Quạt
  district: Hoàn Kiếm
  point: [21.0325, 105.849]
  opening_hours: 10:30-14:30
  scene: grill
  about_vi: Bún chả nướng than hoa và nem cua bể, chỉ bán buổi trưa.
  about_en: Charcoal-grilled pork with noodles and crab spring rolls, at lunch only.
  invented:
    rating: 4.7
    rating_count: 956
    price_level: 1
    phone: +84 000 000 107
    website: https://example.com/flying-fan-bun-cha
    attributes: {cuisine: vietnamese;bun_cha}

- name: Bánh mì Chim Sẻ Đi Học
  name_en: Schoolbound Sparrow Banh Mi
  categories: [fast_food]
  address: Hàng Bông
  district: Hoàn Kiếm
  point: [21.0299, 105.8463]
  opening_hours: 06:00-21:00
  scene: banh-mi
  about_vi: Bánh mì pa tê, trứng và xá xíu.
  about_en: Baguettes with pâté, egg and roast pork.
  invented:
    rating: 4.4
    rating_count: 502
    price_level: 1
    phone: +84 000 000 108
    website: https://example.com/schoolbound-sparrow-banh-mi
    attributes: {cuisine: vietnamese;banh_mi;sandwich, takeaway: 'yes'}

- name: Cơm chay Lá Sen Che Nắng
  name_en: Lotus Parasol Vegetarian
  categories: [restaurant]
  address: Trúc Bạch
  district: Ba Đình
  point: [21.0452, 105.8412]
  opening_hours: Tu-Su 10:00-14:00,17:00-21:00
  scene: vegetarian
  about_vi: Cơm chay và lẩu nấm trong sân vườn.
  about_en: Vegetarian set meals and mushroom hotpot in a courtyard.
  invented:
    rating: 4.6
    rating_count: 289
    price_level: 2
    phone: +84 000 000 109
    website: https://example.com/lotus-parasol-vegetarian
    attributes: {cuisine: vietnamese;vegetarian, 'diet:vegetarian': only, 'diet:vegan': 'yes'}

- name: Bia hơi Ghế Nhựa Vàng Ròng
  name_en: Solid Gold Stool Beer Corner
  categories: [pub]
  address: Tạ Hiện
  district: Hoàn Kiếm
  point: [21.0347, 105.8521]
  opening_hours: 16:00-24:00
  scene: beer
  about_vi: Bia hơi, lạc rang và đậu rán trên vỉa hè.
  about_en: Fresh draught beer, peanuts and fried tofu on the pavement.
  invented:
    rating: 4.1
    rating_count: 673
    price_level: 1
    phone: +84 000 000 110
    website: https://example.com/solid-gold-stool-beer-corner
    attributes: {outdoor_seating: 'yes'}

- name: Bar Trăng Treo Mái Ngói
  name_en: Moon on the Tiles Bar
  categories: [bar]
  address: Hàng Bè
  district: Hoàn Kiếm
  point: [21.033, 105.854]
  opening_hours: Su-Th 17:00-24:00; Fr,Sa 17:00-02:00
  scene: cocktails
  about_vi: Cocktail trên sân thượng nhìn xuống phố cổ.
  about_en: Rooftop cocktails above the Old Quarter.
  invented:
    rating: 4.5
    rating_count: 318
    price_level: 3
    phone: +84 000 000 111
    website: https://example.com/moon-on-the-tiles-bar
    attributes: {outdoor_seating: 'yes'}

- name: Khách sạn Hạc Giấy Ngủ Quên
  name_en: Drowsy Paper Crane Hotel
  categories: [hotel]
  address: Hàng Bạc
  district: Hoàn Kiếm
  point: [21.034, 105.853]
  opening_hours: 24/7
  scene: hotel
  about_vi: Hai mươi phòng trong phố cổ, có bữa sáng.
  about_en: Twenty rooms in the Old Quarter, breakfast included.
  invented:
    rating: 4.6
    rating_count: 540
    price_level: 3
    phone: +84 000 000 112
    website: https://example.com/drowsy-paper-crane-hotel
    attributes: {internet_access: wlan, air_conditioning: 'yes'}
Đà Nẵng:

- name: Cầu Rồng
  name_en: Dragon Bridge
  categories: [bridge, attraction]
  address: Nguyễn Văn Linh
  district: Hải Châu
  point: [16.0612, 108.227]
  opening_hours: 24/7
  scene: bridge
  about_vi: Cây cầu hình rồng bắc qua sông Hàn, phun lửa và nước vào tối cuối tuần.
  about_en: A dragon across the Han River that breathes fire and water on weekend evenings.

- name: Bãi biển Mỹ Khê
  name_en: My Khe Beach
  other_names: [Biển Mỹ Khê]
  categories: [beach, attraction]
  address: Võ Nguyên Giáp
  district: Sơn Trà
  point: [16.06, 108.2475]
  scene: beach
  about_vi: Bãi cát dài, thoải, đẹp nhất lúc bình minh.
  about_en: A long, gently sloping beach, at its best at sunrise.

- name: Bảo tàng Điêu khắc Chăm
  name_en: Museum of Cham Sculpture
  other_names: [Cổ viện Chàm]
  categories: [museum]
  address: 2 Đường 2 Tháng 9
  district: Hải Châu
  point: [16.0604, 108.2233]
  opening_hours: 07:30-17:00
  scene: museum
  about_vi: Tượng và phù điêu sa thạch của vương quốc Champa.
  about_en: Sandstone statues and reliefs from the kingdom of Champa.

- name: Ngũ Hành Sơn
  name_en: Marble Mountains
  other_names: [Núi Non Nước]
  categories: [mountain, attraction]
  address: 81 Huyền Trân Công Chúa
  district: Ngũ Hành Sơn
  point: [16.0039, 108.2631]
  opening_hours: 07:00-17:30
  about_vi: Cụm núi đá vôi có hang động và chùa cổ.
  about_en: Limestone hills full of caves and old shrines.

- name: Chùa Linh Ứng
  name_en: Linh Ung Pagoda
  other_names: [Chùa Linh Ứng Bãi Bụt, Lady Buddha]
  categories: [pagoda, attraction]
  address: Hoàng Sa
  district: Sơn Trà
  point: [16.1003, 108.2778]
  scene: pagoda
  about_vi: Ngôi chùa trên bán đảo, có tượng Quan Âm cao 67 m hướng ra biển.
  about_en: A pagoda on the peninsula, with a 67 m statue of the Lady Buddha facing the sea.

- name: Chợ Hàn
  name_en: Han Market
  categories: [marketplace, attraction]
  address: 119 Trần Phú
  district: Hải Châu
  point: [16.0683, 108.2241]
  opening_hours: 06:00-19:00
  scene: market
  about_vi: Chợ ven sông bán đặc sản khô, vải và quà lưu niệm.
  about_en: A riverside market for dried specialities, fabric and souvenirs.

- name: Hải sản Cua Càng Vẫy Sóng
  name_en: Waving Crab Seafood
  categories: [restaurant]
  address: Võ Nguyên Giáp
  district: Sơn Trà
  point: [16.0672, 108.2447]
  opening_hours: 10:00-23:00
  scene: seafood
  about_vi: Cua rang me, tôm và mực nướng, chọn ngay tại bể.
  about_en: Tamarind crab, grilled prawns and squid, picked from the tank.
  invented:
    rating: 4.5
    rating_count: 1530
    price_level: 3
    phone: +84 000 000 113
    website: https://example.com/waving-crab-seafood
    attributes: {cuisine: seafood, outdoor_seating: 'yes'}

- name: Ốc Thúng Chai Mắc Cạn
  name_en: Stranded Coracle Shellfish
  categories: [restaurant]
  address: Hồ Nghinh
  district: Sơn Trà
  point: [16.0712, 108.2428]
  opening_hours: 16:00-01:00
  scene: seafood
  about_vi: Ốc, nghêu hấp sả và hải sản bình dân.
  about_en: Snails, lemongrass clams and cheap seafood.
  invented:
    rating: 4.3
    rating_count: 402
    price_level: 1
    phone: +84 000 000 114
    website: https://example.com/stranded-coracle-shellfish
    attributes: {cuisine: seafood}

- name: Mì Quảng Bánh Tráng Reo
  name_en: Singing Cracker Mi Quang
  categories: [restaurant]
  address: Lê Đình Dương
  district: Hải Châu
  point: [16.0618, 108.2195]
  opening_hours: 06:00-14:00
  scene: pho
  about_vi: Mì Quảng tôm thịt, ăn kèm bánh tráng mè.
  about_en: Turmeric noodles with prawns and pork, and a sesame cracker.
  invented:
    rating: 4.6
    rating_count: 688
    price_level: 1
    phone: +84 000 000 115
    website: https://example.com/singing-cracker-mi-quang
    attributes: {cuisine: vietnamese;mi_quang;noodle}

- name: Bánh mì Hải Âu Đưa Thư
  name_en: Postman Gull Banh Mi
  categories: [fast_food]
  address: Hùng Vương
  district: Hải Châu
  point: [16.0682, 108.2207]
  opening_hours: 05:30-11:00,15:00-20:00
  scene: banh-mi
  about_vi: Bánh mì thịt nướng và chả bò.
  about_en: Baguettes with grilled pork or beef sausage.
  invented:
    rating: 4.4
    rating_count: 215
    price_level: 1
    phone: +84 000 000 116
    website: https://example.com/postman-gull-banh-mi
    attributes: {cuisine: vietnamese;banh_mi;sandwich, takeaway: 'yes'}

- name: Quán chay Đậu Hũ Ngắm Mây
  name_en: Cloudgazing Tofu Vegetarian
  categories: [restaurant]
  address: Phan Châu Trinh
  district: Hải Châu
  point: [16.0585, 108.2192]
  opening_hours: 07:00-20:30
  scene: vegetarian
  about_vi: Cơm phần và bún chay, đổi món mỗi ngày.
  about_en: Vegan rice plates and noodles that change daily.
  invented:
    rating: 4.7
    rating_count: 174
    price_level: 1
    phone: +84 000 000 117
    website: https://example.com/cloudgazing-tofu-vegetarian
    attributes: {cuisine: vietnamese;vegetarian, 'diet:vegetarian': only, 'diet:vegan': 'yes'}

- name: Cà phê Rồng Con Hắt Hơi
  name_en: Sneezing Dragon Café
  categories: [cafe]
  address: Bạch Đằng
  district: Hải Châu
  point: [16.0636, 108.2236]
  opening_hours: 06:30-22:30
  scene: coffee
  about_vi: Cà phê muối bên sông, nhìn thẳng ra cầu.
  about_en: Salt coffee by the river, facing the bridge.
  invented:
    rating: 4.5
    rating_count: 596
    price_level: 2
    phone: +84 000 000 118
    website: https://example.com/sneezing-dragon-cafe
    attributes: {cuisine: coffee_shop, internet_access: wlan, outdoor_seating: 'yes'}

- name: Bar Đom Đóm Lướt Sóng
  name_en: Surfing Firefly Bar
  categories: [bar]
  address: An Thượng 2
  district: Ngũ Hành Sơn
  point: [16.049, 108.2462]
  opening_hours: Tu-Su 18:00-02:00
  scene: cocktails
  about_vi: Cocktail trái cây và nhạc sống gần biển.
  about_en: Fruit cocktails and live music near the beach.
  invented:
    rating: 4.4
    rating_count: 261
    price_level: 2
    phone: +84 000 000 119
    website: https://example.com/surfing-firefly-bar
    attributes: {outdoor_seating: 'yes'}

- name: Khách sạn Vỏ Sò Thì Thầm
  name_en: Whispering Shell Hotel
  categories: [hotel]
  address: Võ Nguyên Giáp
  district: Ngũ Hành Sơn
  point: [16.053, 108.2464]
  opening_hours: 24/7
  scene: hotel
  about_vi: Phòng hướng biển và hồ bơi trên sân thượng.
  about_en: Sea-view rooms and a rooftop pool.
  invented:
    rating: 4.7
    rating_count: 903
    price_level: 4
    phone: +84 000 000 120
    website: https://example.com/whispering-shell-hotel
    attributes: {internet_access: wlan, air_conditioning: 'yes', wheelchair: 'yes'}

- name: Nhà trọ Dã Tràng Đeo Ba Lô
  name_en: Backpacking Sand Crab Hostel
  categories: [hostel]
  address: Nguyễn Văn Thoại
  district: Sơn Trà
  point: [16.0552, 108.2405]
  opening_hours: 07:00-23:00
  about_vi: Giường tầng, bếp chung và xe đạp miễn phí.
  about_en: Bunks, a shared kitchen and free bicycles.
  invented:
    rating: 4.3
    rating_count: 187
    price_level: 1
    phone: +84 000 000 121
    website: https://example.com/backpacking-sand-crab-hostel
    attributes: {internet_access: wlan}
Thành phố Hồ Chí Minh:

- name: Chợ Bến Thành
  name_en: Ben Thanh Market
  categories: [marketplace, attraction]
  address: Lê Lợi
  district: Quận 1
  point: [10.7725, 106.698]
  opening_hours: 06:00-18:00
  scene: market
  about_vi: Khu chợ có tháp đồng hồ, mở từ năm 1914, bán đồ ăn, vải và quà lưu niệm.
  about_en: The market with the clock tower, open since 1914, for food, fabric and souvenirs.

- name: Dinh Độc Lập
  name_en: Independence Palace
  other_names: [Hội trường Thống Nhất, Reunification Palace]
  categories: [historic, attraction]
  address: 135 Nam Kỳ Khởi Nghĩa
  district: Quận 1
  point: [10.777, 106.6953]
  opening_hours: 08:00-16:00
  about_vi: Dinh thự thập niên 1960, còn nguyên phòng họp và hầm chỉ huy.
  about_en: A 1960s palace with its state rooms and command bunker intact.

- name: Nhà thờ Đức Bà Sài Gòn
  name_en: Notre-Dame Cathedral of Saigon
  other_names: [Nhà thờ Đức Bà]
  categories: [church, attraction]
  address: 1 Công xã Paris
  district: Quận 1
  point: [10.7798, 106.699]
  scene: cathedral
  about_vi: Nhà thờ gạch đỏ có hai tháp chuông, hoàn thành năm 1880.
  about_en: A red brick cathedral with two bell towers, completed in 1880.

- name: Bưu điện Trung tâm Sài Gòn
  name_en: Saigon Central Post Office
  other_names: [Bưu điện Thành phố]
  categories: [post_office, attraction]
  address: 2 Công xã Paris
  district: Quận 1
  point: [10.7799, 106.6999]
  scene: museum
  about_vi: Bưu điện mái vòm từ cuối thế kỷ 19, vẫn đang hoạt động.
  about_en: A vaulted hall from the late 19th century where you can still post a letter.

- name: Bảo tàng Chứng tích Chiến tranh
  name_en: War Remnants Museum
  categories: [museum]
  address: 28 Võ Văn Tần
  district: Quận 3
  point: [10.7795, 106.6921]
  opening_hours: 07:30-17:30
  about_vi: Ảnh và hiện vật về hậu quả của chiến tranh.
  about_en: Photographs and objects that record what the war did.

- name: Bảo tàng Mỹ thuật Thành phố Hồ Chí Minh
  name_en: Ho Chi Minh City Museum of Fine Arts
  categories: [museum]
  address: 97A Phó Đức Chính
  district: Quận 1
  point: [10.7699, 106.6993]
  opening_hours: 08:00-17:00
  scene: museum
  about_vi: Hội họa và điêu khắc trong một dinh thự cổ màu vàng.
  about_en: Painting and sculpture in an old yellow mansion.

- name: Chùa Ngọc Hoàng
  name_en: Jade Emperor Pagoda
  other_names: [Chùa Phước Hải]
  categories: [pagoda, attraction]
  address: 73 Mai Thị Lựu
  district: Quận 1
  point: [10.792, 106.6982]
  scene: temple
  about_vi: Ngôi chùa người Hoa với tượng gỗ và ao rùa.
  about_en: A Chinese temple with carved wooden figures and a turtle pond.

- name: Công viên Tao Đàn
  name_en: Tao Dan Park
  categories: [park]
  address: Trương Định
  district: Quận 1
  point: [10.7745, 106.6925]
  about_vi: Công viên nhiều cây cổ thụ, đông người tập thể dục buổi sáng.
  about_en: A park of tall old trees, busy with morning exercise.

- name: Cà phê Thang Máy Ngủ Gật
  name_en: Dozing Lift Café
  categories: [cafe]
  address: Nguyễn Huệ
  district: Quận 1
  point: [10.7742, 106.7038]
  opening_hours: 08:00-22:00
  scene: coffee
  about_vi: Cà phê sữa đá và bạc xỉu trong một chung cư cũ.
  about_en: Iced milk coffee in an old apartment block.
  invented:
    rating: 4.5
    rating_count: 744
    price_level: 2
    phone: +84 000 000 122
    website: https://example.com/dozing-lift-cafe
    attributes: {cuisine: coffee_shop, internet_access: wlan, air_conditioning: 'yes'}

- name: Tiệm trà Mưa Rào Ghé Chơi
  name_en: Visiting Rain Tea Room
  categories: [cafe, tea]
  address: Võ Văn Tần
  district: Quận 3
  point: [10.7762, 106.6897]
  opening_hours: 09:00-21:30
  scene: tea
  about_vi: Trà ô long, cà phê và bánh ngọt trong hẻm yên tĩnh.
  about_en: Oolong tea, coffee and cake down a quiet lane.
  invented:
    rating: 4.8
    rating_count: 133
    price_level: 2
    phone: +84 000 000 123
    website: https://example.com/visiting-rain-tea-room
    attributes: {cuisine: tea;cake, internet_access: wlan}

- name: Phở Rổ Rau Cao Ngất
  name_en: Towering Herb Basket Pho
  categories: [restaurant]
  address: Pasteur
  district: Quận 3
  point: [10.7838, 106.693]
  opening_hours: 06:00-22:00
  scene: pho
  about_vi: Phở bò kiểu miền Nam, nhiều rau thơm và giá.
  about_en: Southern beef pho with plenty of herbs and bean sprouts.
  invented:
    rating: 4.4
    rating_count: 1088
    price_level: 2
    phone: +84 000 000 124
    website: https://example.com/towering-herb-basket-pho
    attributes: {cuisine: vietnamese;pho;noodle, air_conditioning: 'yes'}

- name: Cơm tấm Sườn Thức Khuya
  name_en: Sleepless Pork Chop Broken Rice
  categories: [restaurant]
  address: Nguyễn Cư Trinh
  district: Quận 1
  point: [10.7636, 106.69]
  opening_hours: 17:00-04:00
  scene: grill
  about_vi: Cơm tấm sườn bì chả, bán tới gần sáng.
  about_en: Broken rice with grilled pork, served until nearly dawn.
  invented:
    rating: 4.5
    rating_count: 867
    price_level: 1
    phone: +84 000 000 125
    website: https://example.com/sleepless-pork-chop-broken-rice
    attributes: {cuisine: vietnamese;com_tam, delivery: 'yes'}

- name: Bánh mì Xe Đạp Ba Chuông
  name_en: Three Bell Bicycle Banh Mi
  categories: [fast_food]
  address: Lê Thánh Tôn
  district: Quận 1
  point: [10.7737, 106.6972]
  opening_hours: 06:00-22:00
  scene: banh-mi
  about_vi: Bánh mì thịt nguội, xíu mại và một loại nhân chay.
  about_en: Baguettes with cold cuts, meatballs or a vegetarian filling.
  invented:
    rating: 4.6
    rating_count: 1342
    price_level: 1
    phone: +84 000 000 126
    website: https://example.com/three-bell-bicycle-banh-mi
    attributes: {cuisine: vietnamese;banh_mi;sandwich, takeaway: 'yes', 'diet:vegetarian': 'yes'}

- name: Hải sản Tôm Tít Gõ Trống
  name_en: Drumming Shrimp Seafood
  categories: [restaurant]
  address: Vĩnh Khánh
  district: Quận 4
  point: [10.7612, 106.703]
  opening_hours: 15:00-24:00
  scene: seafood
  about_vi: Ốc, sò nướng mỡ hành và lẩu hải sản.
  about_en: Snails, grilled scallops and seafood hotpot.
  invented:
    rating: 4.2
    rating_count: 619
    price_level: 2
    phone: +84 000 000 127
    website: https://example.com/drumming-shrimp-seafood
    attributes: {cuisine: seafood, outdoor_seating: 'yes'}

- name: Nhà hàng chay Nấm Đội Nón
  name_en: Mushroom in a Hat Vegetarian
  categories: [restaurant]
  address: Tú Xương
  district: Quận 3
  point: [10.7812, 106.6862]
  opening_hours: 10:00-22:00
  scene: vegetarian
  about_vi: Món chay theo mùa trong một biệt thự có vườn.
  about_en: Seasonal vegetarian cooking in a garden villa.
  invented:
    rating: 4.7
    rating_count: 455
    price_level: 3
    phone: +84 000 000 128
    website: https://example.com/mushroom-in-a-hat-vegetarian
    attributes: {cuisine: vietnamese;vegetarian, 'diet:vegetarian': only, wheelchair: 'yes'}

- name: Bar Sao Chổi Tầng Thượng
  name_en: Comet's Landing Rooftop Bar
  categories: [bar]
  address: Tôn Đức Thắng
  district: Quận 1
  point: [10.7752, 106.7062]
  opening_hours: 17:30-01:30
  scene: cocktails
  about_vi: Cocktail và nhạc jazz trên cao, nhìn ra sông.
  about_en: Cocktails and jazz high above the river.
  invented:
    rating: 4.4
    rating_count: 980
    price_level: 4
    phone: +84 000 000 129
    website: https://example.com/comets-landing-rooftop-bar
    attributes: {outdoor_seating: 'yes'}

- name: Quán bia Trâu Nước Đội Mũ
  name_en: Buffalo in a Bowler Taproom
  categories: [pub]
  address: Bùi Viện
  district: Quận 1
  point: [10.7672, 106.6935]
  opening_hours: Mo-Fr 16:00-24:00; Sa,Su 12:00-02:00
  scene: beer
  about_vi: Mười hai vòi bia thủ công và đồ nướng.
  about_en: Twelve taps of craft beer, and a grill.
  invented:
    rating: 4.3
    rating_count: 377
    price_level: 2
    phone: +84 000 000 130
    website: https://example.com/buffalo-in-a-bowler-taproom
    attributes: {air_conditioning: 'yes'}

- name: Khách sạn Lá Me Rơi Chậm
  name_en: Slow Tamarind Leaf Hotel
  categories: [hotel]
  address: Lý Tự Trọng
  district: Quận 1
  point: [10.7752, 106.6985]
  opening_hours: 24/7
  scene: hotel
  about_vi: Khách sạn nhỏ ở trung tâm, có phòng gia đình.
  about_en: A small central hotel with family rooms.
  invented:
    rating: 4.5
    rating_count: 612
    price_level: 2
    phone: +84 000 000 131
    website: https://example.com/slow-tamarind-leaf-hotel
    attributes: {internet_access: wlan, air_conditioning: 'yes'}
