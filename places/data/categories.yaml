# Built-in categories by group. One enters the database when a place first uses it; after that it
# is the staff's to edit. A key is an OpenStreetMap value, and `osm` lists others that mean the same.

food:
  restaurant:
    vi: Nhà hàng
    en: Restaurant
    priority: 60
    synonyms: [quán ăn, tiệm ăn, hàng ăn, chỗ ăn, ăn uống, ăn tối, ăn trưa, ăn sáng, restaurants,
      eatery, diner, place to eat, places to eat, dining, dinner, lunch, breakfast]
  fast_food:
    vi: Đồ ăn nhanh
    en: Fast food
    priority: 62
    synonyms: [thức ăn nhanh, quán ăn nhanh, ăn vặt, đồ ăn vặt, fastfood, snack bar, snacks,
      quick bite]
  food_court:
    vi: Khu ẩm thực
    en: Food court
    priority: 62
    synonyms: [phố ẩm thực, khu ăn uống, food hall, food courts]
  bakery:
    vi: Tiệm bánh
    en: Bakery
    priority: 62
    osm: [pastry]
    synonyms: [hiệu bánh, lò bánh, bánh ngọt, cửa hàng bánh, bakeries, cake shop, pastry shop,
      patisserie]
  deli:
    vi: Cửa hàng đặc sản
    en: Deli
    priority: 50
    synonyms: [delicatessen]

cafe:
  cafe:
    vi: Quán cà phê
    en: Café
    priority: 64
    osm: [coffee]
    synonyms: [cà phê, cafe, quán cafe, café, caphe, cà fê, càphê, cf, quán cf, tiệm cà phê,
      quán nước, cafes, coffee, coffee shop, coffee shops, coffee house, coffeehouse]
  tea:
    vi: Tiệm trà
    en: Tea shop
    priority: 58
    synonyms: [quán trà, trà quán, tea house, teahouse, tea room]
  ice_cream:
    vi: Tiệm kem
    en: Ice cream shop
    priority: 62
    synonyms: [quán kem, kem, ice cream, gelato, ice cream parlour]
  confectionery:
    vi: Cửa hàng bánh kẹo
    en: Sweet shop
    priority: 55
    osm: [chocolate]
    synonyms: [bánh kẹo, candy store, chocolate shop]

nightlife:
  bar:
    vi: Quán bar
    en: Bar
    priority: 62
    synonyms: [bar, quầy bar, quán rượu, bars, cocktail bar, wine bar, nightlife]
  pub:
    vi: Quán bia
    en: Pub
    priority: 62
    osm: [biergarten]
    synonyms: [quán nhậu, bia hơi, quán pub, vườn bia, pubs, beer garden, taproom]
  nightclub:
    vi: Hộp đêm
    en: Nightclub
    priority: 62
    synonyms: [vũ trường, sàn nhảy, night club, nightclubs, disco, dancing, clubbing]
  karaoke:
    vi: Karaoke
    en: Karaoke
    priority: 62
    osm: [karaoke_box]
    synonyms: [quán karaoke, phòng hát, quán hát, ktv]

stay:
  hotel:
    vi: Khách sạn
    en: Hotel
    priority: 70
    synonyms: [ks, chỗ ở, chỗ nghỉ, nơi lưu trú, lưu trú, hotels, accommodation, lodging,
      place to stay, places to stay]
  guest_house:
    vi: Nhà khách
    en: Guest house
    priority: 70
    osm: [chalet]
    synonyms: [nhà nghỉ, homestay, guesthouse, guesthouses, guest houses, bed and breakfast, b&b]
  hostel:
    vi: Nhà trọ du lịch
    en: Hostel
    priority: 70
    synonyms: [nhà trọ, phòng dorm, hostels, dorm, backpackers]
  motel:
    vi: Nhà nghỉ ven đường
    en: Motel
    priority: 70
    synonyms: [motels]
  apartment:
    vi: Căn hộ cho thuê
    en: Holiday apartment
    priority: 60
    synonyms: [căn hộ, căn hộ dịch vụ, apartments, serviced apartment]
  resort:
    vi: Khu nghỉ dưỡng
    en: Resort
    priority: 72
    osm: [beach_resort]
    synonyms: [khu nghỉ mát, resorts]
  camp_site:
    vi: Khu cắm trại
    en: Campsite
    priority: 50
    osm: [caravan_site]
    synonyms: [cắm trại, bãi cắm trại, camping, campground]

sights:
  attraction:
    vi: Điểm tham quan
    en: Attraction
    priority: 20
    synonyms: [tham quan, điểm du lịch, địa điểm du lịch, danh lam, thắng cảnh, chỗ tham quan,
      attractions, tourist attraction, sights, sightseeing, landmark, landmarks, things to see]
  historic:
    vi: Di tích
    en: Historic site
    priority: 30
    synonyms: [di tích lịch sử, di sản, công trình cổ, historic sites, historical site,
      heritage site]
  monument:
    vi: Tượng đài
    en: Monument
    priority: 45
    synonyms: [monuments]
  memorial:
    vi: Đài tưởng niệm
    en: Memorial
    priority: 45
    synonyms: [bia tưởng niệm, khu tưởng niệm, nhà tưởng niệm, memorials]
  tomb:
    vi: Lăng mộ
    en: Tomb
    priority: 45
    synonyms: [lăng, lăng tẩm, tombs, mausoleum]
  castle:
    vi: Thành cổ
    en: Castle
    priority: 46
    osm: [fort, citadel]
    synonyms: [thành lũy, lâu đài, pháo đài, castles, citadel, fortress]
  city_gate:
    vi: Cổng thành
    en: City gate
    priority: 46
    synonyms: [cửa ô]
  ruins:
    vi: Phế tích
    en: Ruins
    priority: 45
    synonyms: [tàn tích, ruin]
  archaeological_site:
    vi: Di chỉ khảo cổ
    en: Archaeological site
    priority: 45
    synonyms: [khảo cổ, di chỉ, archaeology]
  viewpoint:
    vi: Điểm ngắm cảnh
    en: Viewpoint
    priority: 45
    synonyms: [ngắm cảnh, đài quan sát, viewpoints, lookout, observation deck]
  bridge:
    vi: Cầu
    en: Bridge
    priority: 45
    synonyms: [cây cầu, bridges]
  artwork:
    vi: Tác phẩm nghệ thuật
    en: Public art
    priority: 40
    synonyms: [tượng, điêu khắc, tranh tường, artworks, statue, sculpture, mural, street art]
  fountain:
    vi: Đài phun nước
    en: Fountain
    priority: 40
    synonyms: [fountains]
  information:
    vi: Thông tin du lịch
    en: Tourist information
    priority: 30
    synonyms: [quầy thông tin, visitor centre, visitor center]

culture:
  museum:
    vi: Bảo tàng
    en: Museum
    priority: 80
    synonyms: [viện bảo tàng, nhà trưng bày, museums]
  gallery:
    vi: Phòng tranh
    en: Gallery
    priority: 66
    osm: [art]
    synonyms: [phòng triển lãm, triển lãm, galleries, art gallery, exhibition]
  theatre:
    vi: Nhà hát
    en: Theatre
    priority: 75
    synonyms: [rạp hát, sân khấu, theater, theatres, theaters, opera house, concert hall]
  cinema:
    vi: Rạp chiếu phim
    en: Cinema
    priority: 75
    synonyms: [rạp phim, rạp, xem phim, cinemas, movie theater, movie theatre, movies]
  arts_centre:
    vi: Trung tâm nghệ thuật
    en: Arts centre
    priority: 60
    synonyms: [art center, arts center]
  library:
    vi: Thư viện
    en: Library
    priority: 65
    synonyms: [phòng đọc, libraries]
  community_centre:
    vi: Nhà văn hóa
    en: Community centre
    priority: 50
    synonyms: [nhà văn hoá, trung tâm văn hóa, community center, cultural centre]

worship:
  place_of_worship:
    vi: Nơi thờ tự
    en: Place of worship
    priority: 55
    synonyms: [cơ sở tôn giáo, tâm linh, điểm tâm linh, places of worship, religious site, temple,
      temples]
  pagoda:
    vi: Chùa
    en: Pagoda
    priority: 76
    osm: [monastery]
    synonyms: [ngôi chùa, chùa chiền, thiền viện, tịnh xá, pagodas, buddhist temple,
      buddhist temples]
  temple:
    vi: Đền, đình, miếu
    en: Temple
    priority: 74
    osm: [wayside_shrine]
    synonyms: [đền, đền thờ, ngôi đền, đình, đình làng, miếu, temples, shrine, shrines,
      communal house]
  church:
    vi: Nhà thờ
    en: Church
    priority: 76
    osm: [chapel, cathedral]
    synonyms: [giáo xứ, thánh đường, nhà nguyện, churches, cathedral, chapel]
  mosque:
    vi: Thánh đường Hồi giáo
    en: Mosque
    priority: 76
    synonyms: [nhà thờ Hồi giáo, mosques, masjid]
  synagogue:
    vi: Giáo đường Do Thái
    en: Synagogue
    priority: 76
    synonyms: [synagogues]

nature:
  park:
    vi: Công viên
    en: Park
    priority: 56
    synonyms: [vườn hoa, parks, green space]
  garden:
    vi: Vườn
    en: Garden
    priority: 54
    synonyms: [vườn bách thảo, vườn cảnh, gardens, botanical garden]
  nature_reserve:
    vi: Khu bảo tồn
    en: Nature reserve
    priority: 54
    synonyms: [khu bảo tồn thiên nhiên, vườn quốc gia, national park]
  beach:
    vi: Bãi biển
    en: Beach
    priority: 60
    synonyms: [bãi tắm, tắm biển, beaches, seaside]
  lake:
    vi: Hồ
    en: Lake
    priority: 60
    synonyms: [hồ nước, lakes]
  mountain:
    vi: Núi
    en: Mountain
    priority: 55
    osm: [peak]
    synonyms: [ngọn núi, leo núi, mountains]
  zoo:
    vi: Sở thú
    en: Zoo
    priority: 70
    synonyms: [vườn thú, vườn bách thú, thảo cầm viên, zoos]
  aquarium:
    vi: Thủy cung
    en: Aquarium
    priority: 70
    synonyms: [thuỷ cung, aquariums]
  picnic_site:
    vi: Khu dã ngoại
    en: Picnic site
    priority: 40
    synonyms: [dã ngoại, picnic]

shopping:
  marketplace:
    vi: Chợ
    en: Market
    priority: 66
    synonyms: [khu chợ, chợ truyền thống, chợ dân sinh, markets, local market, bazaar]
  supermarket:
    vi: Siêu thị
    en: Supermarket
    priority: 62
    synonyms: [supermarkets, grocery store, groceries, hypermarket]
  convenience:
    vi: Cửa hàng tiện lợi
    en: Convenience store
    priority: 56
    osm: [kiosk, general]
    synonyms: [tạp hóa, tạp hoá, tiệm tạp hóa, siêu thị mini, convenience stores, minimart,
      mini mart, corner shop]
  mall:
    vi: Trung tâm thương mại
    en: Shopping mall
    priority: 66
    osm: [department_store]
    synonyms: [tttm, trung tâm mua sắm, mua sắm, malls, shopping centre, shopping center,
      shopping, department store]
  shop:
    vi: Cửa hàng
    en: Shop
    priority: 10
    synonyms: [cửa hiệu, shops, store, stores]
  clothes:
    vi: Cửa hàng quần áo
    en: Clothes shop
    priority: 52
    osm: [boutique, fashion]
    synonyms: [quần áo, thời trang, shop quần áo, clothing store, clothing, fashion]
  shoes:
    vi: Cửa hàng giày dép
    en: Shoe shop
    priority: 52
    synonyms: [giày dép, shoe store]
  tailor:
    vi: Tiệm may
    en: Tailor
    priority: 52
    synonyms: [nhà may, may đo, tailors]
  books:
    vi: Nhà sách
    en: Bookshop
    priority: 52
    synonyms: [hiệu sách, tiệm sách, bookstore, book store, book shop, bookshops]
  gift:
    vi: Cửa hàng lưu niệm
    en: Gift shop
    priority: 52
    osm: [souvenir, craft]
    synonyms: [quà lưu niệm, đồ lưu niệm, quà tặng, souvenirs, souvenir shop, gifts]
  florist:
    vi: Tiệm hoa
    en: Florist
    priority: 52
    synonyms: [cửa hàng hoa, hoa tươi, flower shop]
  jewelry:
    vi: Tiệm trang sức
    en: Jeweller
    priority: 52
    synonyms: [tiệm vàng, trang sức, jewellery]
  electronics:
    vi: Cửa hàng điện máy
    en: Electronics shop
    priority: 52
    osm: [computer]
    synonyms: [điện máy, điện tử, electronics store]
  mobile_phone:
    vi: Cửa hàng điện thoại
    en: Phone shop
    priority: 52
    synonyms: [mobile phone shop, sim card]
  alcohol:
    vi: Cửa hàng rượu
    en: Wine and spirits shop
    priority: 52
    osm: [wine, beverages]
    synonyms: [liquor store, wine shop]
  greengrocer:
    vi: Cửa hàng rau quả
    en: Greengrocer
    priority: 52
    synonyms: [rau củ, cửa hàng trái cây, fruit shop]
  butcher:
    vi: Cửa hàng thịt
    en: Butcher
    priority: 52
    synonyms: [hàng thịt, butchers]
  hardware:
    vi: Cửa hàng kim khí
    en: Hardware shop
    priority: 52
    osm: [doityourself]
    synonyms: [điện nước, hardware store]
  furniture:
    vi: Cửa hàng nội thất
    en: Furniture shop
    priority: 52
    synonyms: [nội thất, furniture store]

leisure:
  fitness_centre:
    vi: Phòng tập
    en: Gym
    priority: 60
    osm: [gym]
    synonyms: [phòng gym, tập gym, thể hình, phòng tập thể hình, gyms, fitness, fitness center,
      workout]
  sports_centre:
    vi: Trung tâm thể thao
    en: Sports centre
    priority: 56
    osm: [sports_hall]
    synonyms: [nhà thi đấu, khu thể thao, sports center]
  stadium:
    vi: Sân vận động
    en: Stadium
    priority: 60
    synonyms: [svđ, stadiums, arena]
  pitch:
    vi: Sân thể thao
    en: Sports ground
    priority: 40
    synonyms: [sân bóng, sân tennis, football pitch, playing field]
  swimming_pool:
    vi: Bể bơi
    en: Swimming pool
    priority: 56
    synonyms: [hồ bơi, đi bơi, swimming pools, pool, swim]
  golf_course:
    vi: Sân golf
    en: Golf course
    priority: 60
    synonyms: [sân gôn, golf]
  playground:
    vi: Sân chơi
    en: Playground
    priority: 40
    synonyms: [khu vui chơi trẻ em, playgrounds]
  theme_park:
    vi: Khu vui chơi
    en: Theme park
    priority: 66
    osm: [amusement_arcade]
    synonyms: [công viên giải trí, khu giải trí, amusement park]
  water_park:
    vi: Công viên nước
    en: Water park
    priority: 66
    synonyms: [waterpark]
  spa:
    vi: Spa
    en: Spa
    priority: 58
    osm: [massage, sauna, public_bath]
    synonyms: [mát xa, mát-xa, xông hơi, massage, sauna, spas]

health:
  pharmacy:
    vi: Nhà thuốc
    en: Pharmacy
    priority: 60
    osm: [chemist]
    synonyms: [hiệu thuốc, tiệm thuốc, quầy thuốc, mua thuốc, pharmacies, drugstore]
  hospital:
    vi: Bệnh viện
    en: Hospital
    priority: 70
    synonyms: [bv, cấp cứu, hospitals, emergency room]
  clinic:
    vi: Phòng khám
    en: Clinic
    priority: 62
    osm: [doctors]
    synonyms: [trạm y tế, bác sĩ, khám bệnh, clinics, doctor]
  dentist:
    vi: Nha khoa
    en: Dentist
    priority: 62
    synonyms: [nha sĩ, khám răng, dentists, dental clinic]
  optician:
    vi: Cửa hàng mắt kính
    en: Optician
    priority: 52
    synonyms: [mắt kính, kính thuốc, eyeglasses]
  veterinary:
    vi: Phòng khám thú y
    en: Vet
    priority: 60
    synonyms: [thú y, veterinarian]

transport:
  bus_station:
    vi: Bến xe
    en: Bus station
    priority: 60
    synonyms: [bến xe buýt, bến xe khách, coach station]
  ferry_terminal:
    vi: Bến phà
    en: Ferry terminal
    priority: 60
    synonyms: [bến tàu, bến đò, ferry, pier]
  fuel:
    vi: Trạm xăng
    en: Petrol station
    priority: 60
    synonyms: [cây xăng, đổ xăng, gas station, fuel station]
  charging_station:
    vi: Trạm sạc
    en: Charging station
    priority: 50
    synonyms: [sạc xe điện, ev charger]
  parking:
    vi: Bãi đỗ xe
    en: Parking
    priority: 30
    osm: [motorcycle_parking, bicycle_parking]
    synonyms: [bãi giữ xe, gửi xe, bãi đậu xe, car park, parking lot]
  car_rental:
    vi: Cho thuê xe
    en: Vehicle rental
    priority: 52
    osm: [bicycle_rental, motorcycle_rental]
    synonyms: [thuê xe, thuê xe máy, car hire, bike rental, motorbike rental]
  car_repair:
    vi: Tiệm sửa xe
    en: Repair garage
    priority: 52
    osm: [motorcycle_repair]
    synonyms: [sửa xe, gara, mechanic]

other:
  bank:
    vi: Ngân hàng
    en: Bank
    priority: 60
    synonyms: [banks]
  atm:
    vi: Máy ATM
    en: ATM
    priority: 40
    synonyms: [cây atm, rút tiền, atms, cash machine]
  bureau_de_change:
    vi: Quầy đổi tiền
    en: Currency exchange
    priority: 55
    synonyms: [đổi tiền, thu đổi ngoại tệ, money exchange, money changer]
  post_office:
    vi: Bưu điện
    en: Post office
    priority: 60
    synonyms: [bưu cục, post offices]
  police:
    vi: Công an
    en: Police
    priority: 60
    synonyms: [đồn công an, cảnh sát, police station]
  townhall:
    vi: Ủy ban nhân dân
    en: Town hall
    priority: 60
    synonyms: [ubnd, uỷ ban nhân dân, city hall]
  embassy:
    vi: Đại sứ quán
    en: Embassy
    priority: 60
    synonyms: [lãnh sự quán, consulate]
  school:
    vi: Trường học
    en: School
    priority: 60
    synonyms: [schools]
  kindergarten:
    vi: Trường mầm non
    en: Kindergarten
    priority: 60
    osm: [childcare]
    synonyms: [mẫu giáo, nhà trẻ, preschool]
  university:
    vi: Trường đại học
    en: University
    priority: 60
    osm: [college]
    synonyms: [đại học, cao đẳng, universities, college, colleges]
  coworking_space:
    vi: Không gian làm việc chung
    en: Coworking space
    priority: 55
    synonyms: [coworking, co-working, shared office]
  travel_agency:
    vi: Công ty du lịch
    en: Travel agency
    priority: 52
    synonyms: [đại lý du lịch, đặt tour, travel agent, tour operator]
  hairdresser:
    vi: Tiệm cắt tóc
    en: Hairdresser
    priority: 52
    synonyms: [cắt tóc, hớt tóc, salon tóc, barber, hair salon, haircut]
  beauty:
    vi: Tiệm làm đẹp
    en: Beauty salon
    priority: 52
    osm: [cosmetics]
    synonyms: [làm đẹp, thẩm mỹ viện, làm móng, nail salon]
  laundry:
    vi: Tiệm giặt
    en: Laundry
    priority: 52
    osm: [dry_cleaning]
    synonyms: [giặt là, giặt ủi, laundromat, dry cleaner]
  toilets:
    vi: Nhà vệ sinh
    en: Toilets
    priority: 20
    synonyms: [wc, toilet, restroom, public toilet]
