import pytest

from referee.engine.errors import Refusal
from referee.host.addresses import HostAddresses, tidy_url

LAPTOP = [
    ("lo", "127.0.0.1"),
    ("docker0", "172.17.0.1"),
    ("tun0", "10.8.0.2"),
    ("tailscale0", "100.101.4.2"),
    ("eth0", "169.254.3.9"),
    ("wlp3s0", "192.168.1.20"),
]


def addresses(adapters, **options):
    return HostAddresses("0.0.0.0", 8550, listing=lambda: adapters, **options)


@pytest.mark.parametrize(
    ("adapters", "likeliest"),
    [
        (LAPTOP, "192.168.1.20"),
        (
            [
                ("vEthernet (WSL)", "172.20.0.1"),
                ("VirtualBox Host-Only", "192.168.56.1"),
                ("Intel Wi-Fi 6", "10.0.0.7"),
            ],
            "10.0.0.7",
        ),
        ([("utun3", "10.2.0.2"), ("en0", "172.20.10.2")], "172.20.10.2"),
        ([("rmnet_data0", "10.44.1.9"), ("swlan0", "192.168.43.1")], "192.168.43.1"),
        ([("lo", "127.0.0.1"), ("eth0", "169.254.3.9")], "169.254.3.9"),
        pytest.param([("bridge100", "192.168.64.1"), ("en0", "172.20.10.2")], "172.20.10.2", id="p14 mac"),
        pytest.param([("pdp_ip0", "10.9.8.7"), ("bridge100", "172.20.10.1")], "172.20.10.1", id="p14 iphone"),
    ],
)
def test_f14_the_likeliest_address_is_offered_first(adapters, likeliest):
    assert addresses(adapters).chosen() == f"http://{likeliest}:8550"


def test_f14_with_no_network_there_is_no_address_rather_than_localhost():
    assert addresses([("lo", "127.0.0.1")]).chosen() == ""


def test_p14_the_stand_in_address_of_an_ipv6_network_is_not_offered():
    assert addresses([("en0", "192.0.0.2")]).offered() == []


@pytest.mark.parametrize("own", ["localhost", "http://127.0.0.1:8550", "0.0.0.0", "[::1]"])
def test_f14_the_gm_cannot_put_localhost_in_the_code(own):
    with pytest.raises(Refusal, match="the phone itself"):
        addresses(LAPTOP).choose(own)


def test_f14_a_choice_holds_until_that_address_goes():
    adapters = list(LAPTOP)
    offered = addresses(adapters)
    offered.choose("http://10.8.0.2:8550")
    assert offered.chosen() == "http://10.8.0.2:8550"
    adapters[:] = [("wlp3s0", "192.168.7.7")]
    assert offered.chosen() == "http://192.168.7.7:8550"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" 192.168.1.5 ", "http://192.168.1.5:8550"),
        ("club.local:9000", "http://club.local:9000"),
        ("HTTP://club.local/", "http://club.local"),
        ("https://club.local:8443/gm/", "https://club.local:8443"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, url):
    assert tidy_url(typed, 8550) == url


@pytest.mark.parametrize(
    "typed", ["", "two words", "javascript://x", "http://a:port", "http://me@club", "http://[", "<b>"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Refusal, match="not an address"):
        tidy_url(typed, 8550)
