import os

collect_ignore_glob = [] if os.name == "posix" else ["*"]  # these need fork, signals and gunicorn
