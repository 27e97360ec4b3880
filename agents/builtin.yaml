# The agent `guide`, as `migrate` first provides it. After that it is staff's to change.
# What staff read of it in one language only is in builtin.py, where it can be translated.
name: Placard

tools:
  - type: booking

intents:
  - name: book
    button: {label: Book, label_vi: Đặt bàn, categories: [bar, pub, restaurant]}
    parameters:
      - {name: place, type: place}
      - {name: date, type: date}
      - {name: time, type: time}
      - {name: party_size, type: party_size}
    phrases:
      - book a table
      - book a table at ($place 'Phở Hòa')
      - book ($place 'Phở Hòa')
      - reserve a table
      - reserve ($place 'Phở Hòa')
      - make a reservation
      - a table for ($party_size 'two')
      - đặt bàn
      - đặt bàn ở ($place 'Phở Hòa')
      - đặt ($place 'Phở Hòa')
      - đặt bàn trước
      - đặt chỗ
      - giữ bàn

handlers:
  - {intent: book, go_to: Booking}

scenes:
  - name: Booking
    slots:
      - name: place
        type: place
        accept_when: '"book" in place.buttons'
        ask:
          say:
            - {language: en, text: "Where would you like a table? Write its name, or tap Book on its card."}
            - {language: vi, text: "Bạn muốn đặt bàn ở đâu? Hãy nhập tên quán, hoặc bấm Đặt bàn trên thẻ của quán."}
        handlers:
          - intent: system.refused
            say:
              - {language: en, text: "That place does not take table bookings here. Is there another?"}
              - {language: vi, text: "Địa điểm đó không nhận đặt bàn ở đây. Bạn muốn chọn quán nào khác?"}
          - {intent: system.no_match_final, go_to: system.chat}
      - name: date
        type: date
        ask:
          say:
            - {language: en, text: "Which day would you like to come to **{{place}}**?", suggestions: [Today, Tomorrow, Saturday]}
            - {language: vi, text: "Bạn muốn đến **{{place}}** ngày nào?", suggestions: [Hôm nay, Ngày mai, Thứ bảy]}
      - name: time
        type: time
        ask:
          say:
            - {language: en, text: "What time on {{date}}?", suggestions: ["12:00", "18:00", "19:00", "20:00"]}
            - {language: vi, text: "Bạn đến vào {{date}} lúc mấy giờ?", suggestions: ["12:00", "18:00", "19:00", "20:00"]}
      - name: party_size
        type: party_size
        ask:
          say:
            - {language: en, text: "For how many people?", suggestions: [2 people, 4 people, 6 people]}
            - {language: vi, text: "Bạn đi mấy người?", suggestions: [2 người, 4 người, 6 người]}
      - name: name
        type: name
        ask:
          say:
            - {language: en, text: "A table for {{party_size}} at {{time}} on {{date}}. What name is it under?"}
            - {language: vi, text: "Bàn {{party_size}} người lúc {{time}} {{date}}. Bạn đặt dưới tên gì?"}
      - name: phone
        type: phone
        ask:
          say:
            - {language: en, text: "And a phone number to reach you on?"}
            - {language: vi, text: "Bạn cho mình xin số điện thoại để liên hệ nhé?"}
    conditions:
      - when: scene.slots.status == "FINAL"
        tool: book_table
        checks_early: true
        arguments:
          place_id: "{{place}}"
          date: "{{date}}"
          time: "{{time}}"
          party_size: "{{party_size}}"
          name: "{{name}}"
          phone: "{{phone}}"
        say:
          - {language: en, text: "Please check these details, then confirm."}
          - {language: vi, text: "Bạn kiểm tra lại thông tin rồi xác nhận nhé."}
    # The scene stays until the card is answered, so that a detail can still be corrected.
    handlers:
      - {intent: system.action_done, when: tool.is_own, go_to: system.chat}
      - {intent: system.action_dropped, when: tool.is_own, go_to: system.chat}
      - intent: system.no_match_2
        say:
          - {language: en, text: "Sorry, I still did not understand. Write “cancel” to stop booking."}
          - {language: vi, text: "Xin lỗi, mình vẫn chưa hiểu. Nếu không muốn đặt nữa, bạn nhắn “hủy” nhé."}
      - intent: system.no_match_final
        say:
          - {language: en, text: "Let's leave the booking for now. What else can I help with?"}
          - {language: vi, text: "Mình tạm dừng việc đặt bàn nhé. Bạn cần giúp gì khác không?"}
        go_to: system.chat
      - intent: system.failed
        say:
          - {language: en, text: "Sorry, I cannot take this booking. Please contact the place itself."}
          - {language: vi, text: "Xin lỗi, mình không nhận đặt bàn này được. Bạn liên hệ trực tiếp với quán nhé."}
        go_to: system.chat
