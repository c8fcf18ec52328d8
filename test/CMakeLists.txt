set(WAVELOWER_SIM ${PROJECT_BINARY_DIR}/bin/wavelower-sim CACHE FILEPATH
    "The simulator that the execution tests run")

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
