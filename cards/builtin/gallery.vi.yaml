# The gallery in Vietnamese: each card's description, its fields' descriptions, and sample values.
featured_place:
  description: Một địa điểm bạn gợi ý nhất, kèm lý do. Với nhiều địa điểm, hãy dùng thẻ tag của chúng.
  fields:
    reason: Một câu giải thích vì sao nơi này hợp với khách
  sample:
    reason: Đi bộ một đoạn là tới, buổi chiều rất yên tĩnh.
product:
  description: Một sản phẩm hoặc gói cước, kèm giá và quyền lợi.
  fields:
    period: Giá tính cho bao lâu, ví dụ một tháng
    link: Trang có thêm thông tin
    features: Tối đa năm quyền lợi
  sample:
    period: tháng
    features: [Mỗi ngày một ly cà phê, Giảm 10% bánh ngọt]
booking:
  description: Chi tiết một lượt đặt chỗ, để khách xác nhận hoặc thay đổi.
  fields:
    venue: Tên địa điểm
    time: Ngày và giờ, bằng ngôn ngữ của khách
    guests: Số người
    guest_name: Tên người đặt
    note: Yêu cầu riêng, nếu có
  sample:
    time: Thứ Bảy, 19:00
    note: Cho tôi bàn cạnh cửa sổ nhé.
list:
  description: Một thực đơn hoặc bảng giá ngắn.
  fields:
    items: Tối đa mười mục, giá tính bằng VND
    total: Chỉ khi các mục được mua cùng nhau
  sample:
    title: Combo bữa sáng
    items:
      - {name: Phở bò, detail: Tái hoặc chín, price: 65000}
      - {name: Quẩy, detail: Một đĩa ba chiếc, price: 10000}
      - {name: Cà phê sữa đá, detail: Pha phin, price: 30000}
