# Usual column names for each field, the most dependable first. Case, accents, spaces and
# punctuation do not matter. Beside English, Vietnamese and OpenStreetMap's tags, these are the
# names in French and Japanese open data.

id: id, place id, store id, shop id, branch id, code, store code, mã, mã số, mã địa điểm,
  mã cửa hàng, mã quán, mã chi nhánh
name: name, tên, place name, tên địa điểm, tên quán, tên cửa hàng, tên nhà hàng, tên khách sạn,
  tên cơ sở, tên chi nhánh, tên điểm đến, tên điểm du lịch, tên đơn vị, tên doanh nghiệp, tên gọi,
  tên cơ sở lưu trú, tên cơ sở kinh doanh, tên di tích, tên điểm tham quan, tên điểm bán,
  business name, store name, shop name, restaurant name, hotel name, cafe name, venue name,
  location name, branch name, site name, poi name, display name, title, venue, place, địa điểm,
  quán, cửa hàng, nom, 名称, 施設名, 店名
name:vi: name vi, name vn, vietnamese name, name vietnamese, tên tiếng Việt
name:en: name en, english name, name english, tên tiếng Anh, tên en, 名称_英語
other_names: other names, also known as, alias, aliases, tên khác, tên gọi khác, alt_name,
  alt_name:vi, alt_name:en, short_name, official_name, int_name, old_name, loc_name, 名称_カナ
category: category, categories, danh mục, loại, loại hình, thể loại, phân loại, loại địa điểm,
  loại quán, category name, place type, business type, type, types, kind
address: address, full address, street address, formatted address, address line 1, address 1, addr,
  địa chỉ, địa chỉ chi tiết, địa chỉ cụ thể, đc, adresse, addr:full, 住所, 所在地
house_number: house number, số nhà, addr:housenumber
street: street, đường, tên đường, addr:street, addr:place
ward: ward, phường, phường/xã, xã/phường, addr:subdistrict, addr:ward
district: district, quận, huyện, quận/huyện, addr:district, addr:suburb, borough, neighbourhood,
  neighborhood, area, khu vực
city: city, town, thành phố, tp, tỉnh/thành phố, tỉnh/thành, tỉnh/tp, addr:city, commune, ville,
  市区町村名, tỉnh, province, addr:province
latitude: latitude, lat, vĩ độ, 緯度, y
longitude: longitude, lon, lng, long, kinh độ, 経度, x
coordinates: coordinates, coords, lat lon, lat lng, lat long, latitude longitude, gps, tọa độ,
  tọa độ gps, geolocation, geolocalisation, wkt, geometry, position, location, vị trí
phone: phone, phone number, telephone, telephone number, tel, điện thoại, số điện thoại, sđt, đt,
  số đt, điện thoại liên hệ, phone no, contact number, hotline, contact:phone, mobile, di động,
  contact:mobile, 電話番号, 連絡先電話番号
website: website, web site, web, url, homepage, website url, trang web, contact:website, link,
  site web, reference object
photo: photo, photo url, image, image url, picture, thumbnail, ảnh, hình ảnh, link ảnh, 画像
rating: rating, average rating, score, đánh giá, điểm đánh giá, điểm
rating_count: rating count, review count, reviews count, number of reviews, reviews,
  user ratings total, số đánh giá, lượt đánh giá, số lượt đánh giá
price: price level, price range, price, mức giá, khoảng giá, giá
opening_hours: opening hours, hours, open hours, opening times, business hours, working hours,
  giờ hoạt động, giờ làm việc, giờ phục vụ, thời gian mở cửa, thời gian hoạt động, horaires, 営業時間
# Without a column of closing times, one of these holds the whole of the hours.
opens: opens, open, opens at, open time, opening time, start time, giờ mở cửa, giờ mở, mở cửa, 開始時間
closes: closes, close, closes at, close time, closing time, end time, giờ đóng cửa, giờ đóng,
  đóng cửa, 終了時間
open_days: open days, opening days, days open, days, available date, ngày mở cửa, ngày hoạt động,
  ngày làm việc, 利用可能曜日
closed_days: closed days, days closed, closed on, day off, days off, ngày nghỉ, ngày đóng cửa
time_zone: time zone, múi giờ
description: description, about, summary, introduction, mô tả, giới thiệu, miêu tả, 説明
attribution: attribution
published: published, hiển thị
# Row numbers change whenever a list is sorted: they are neither ids nor worth showing.
ignore: stt, số thứ tự, tt, no, row, index, unnamed 0

# What `export_places` adds, so that its files come back whole.
other_attributes: other attributes
placard_id: placard id
placard_source: placard source
placard_source_id: placard source id
placard_sample: placard sample
