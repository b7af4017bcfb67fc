from hypothesis import HealthCheck, settings

# The same examples on every run and machine, and no test that fails for being slow.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
