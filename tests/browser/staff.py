def sign_in(browser, url, username):
    """The storage state of a session in the admin."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{url}/admin/login/")
        page.fill("[name=username]", username)
        page.fill("[name=password]", "secret")
        page.click("[type=submit]")
        page.wait_for_url("**/admin/")
        return context.storage_state()
