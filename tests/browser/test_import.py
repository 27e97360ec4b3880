from playwright.sync_api import expect

CATALOG = """Danh sách quán
Tiệm;Địa chỉ;Vĩ độ;Kinh độ;SĐT;Giờ mở cửa;Chủ quán
Bún Cô Ba;12 Hàng Bạc;21,0341;105,8522;0905000001;7h-22h;riêng tư
Chè Bốn Mùa;4 Hàng Cân;105,8497;21,0345;905000002;tùy hứng;riêng tư
"""


def test_staff_upload_a_file_choose_its_columns_and_import_it(browser, installation, tmp_path):
    arguments = ("createsuperuser", "--noinput", "--username=staff", "--email=")
    assert installation.run(*arguments, DJANGO_SUPERUSER_PASSWORD="secret").returncode == 0
    server = installation.serve()
    (file := tmp_path / "quán.csv").write_text(CATALOG)

    with browser.new_context(locale="en") as context:
        page = context.new_page()
        page.goto(f"{server.url}/admin/places/place/")
        page.get_by_label("Username").fill("staff")
        page.get_by_label("Password").fill("secret")
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("link", name="Import", exact=True).click()
        page.get_by_label("File:").set_input_files(file)
        page.get_by_role("button", name="Upload and preview").click()

        expect(page.get_by_text("No column holds the places’ names.")).to_be_visible()
        page.get_by_label("Tiệm").select_option(label="Name")
        page.get_by_label("Chủ quán").select_option(label="Leave this column out")
        page.get_by_role("button", name="Update the preview").click()
        expect(page.get_by_text("latitude and longitude seem to be swapped")).to_be_visible()
        page.get_by_role("button", name="Import these places").click()

        page.get_by_role("link", name="See the places").click()
        expect(page.get_by_role("link", name="Bún Cô Ba")).to_be_visible()
        page.get_by_role("link", name="Export", exact=True).click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download CSV").click()
        exported = download.value.path().read_text()

    assert "0905000002" in exported
    assert "riêng tư" not in exported
    assert "Traceback" not in server.log
