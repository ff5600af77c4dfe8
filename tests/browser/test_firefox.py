"""Firefox shows image flicker that Chromium hides, so the drag and the click run there too."""

import shutil

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import require
from tests.browser.jupyterlab import IS_IDLE
from tests.browser.test_widgets import KERNEL_RLS, WATCH

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver")


def test_a_drag_and_a_click(server):
    require(FIREFOX and GECKODRIVER, "firefox or geckodriver")
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = FIREFOX
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:

        def until(condition):
            script = f"const c = document.querySelector('.rosalab-canvas'); return {condition}"
            WebDriverWait(driver, 120).until(lambda _: driver.execute_script(script))

        def find(selector):
            return driver.find_element("css selector", selector)

        driver.set_window_size(1280, 900)
        driver.get(server.url(server.write(KERNEL_RLS)))
        until(f"({IS_IDLE})() && !document.querySelector('#jupyterlab-splash')")
        driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        until("c?.dataset.frame > 0 && c.width === c.clientWidth")
        driver.execute_script(f"({WATCH})(arguments[0])", find(".rosalab-explorer"))
        before = find(".rosalab-readout").text

        drag = webdriver.ActionChains(driver, duration=20)
        drag.click_and_hold(find(".rosalab-control-lam input[type=range]"))
        for _ in range(30):
            drag.move_by_offset(-2, 0)
        drag.release().perform()
        until("c.dataset.frame > 3 && c.dataset.exact === 'true'")
        assert find(".rosalab-readout").text != before

        click = webdriver.ActionChains(driver)
        click.move_to_element_with_offset(find(".rosalab-canvas"), -250, 0).click().perform()
        until("document.querySelector('.rosalab-readout').textContent.includes('f at ✕')")
        assert driver.execute_script("return [seen.blank, seen.heights.size]") == [0, 1]
