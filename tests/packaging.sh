# Installs zooaudit outside the checkout, from a wheel and from git, and runs the demo with each.
set -eu
root=$(pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$PYTHON" -m pip wheel -q --no-deps -w wheel "$root"
"$PYTHON" -m venv env
for source in wheel/*.whl "git+file://$root"; do
  env/bin/pip uninstall -q -y zooaudit 2>/dev/null
  env/bin/pip install -q "$source"
  rm -rf zooaudit-demo site
  env/bin/zooaudit demo >/dev/null
  env/bin/zooaudit --db zooaudit-demo/zooaudit.db publish site >/dev/null
  env/bin/zooaudit --db site/zooaudit.db verify --deep >/dev/null
  echo "The demo works when installed from $source"
done

# The site needs Datasette alone.
env/bin/pip uninstall -q -y zooaudit
env/bin/datasette site --get /campaign/penguinwatch | grep -q "What was checked"
echo "The site works without zooaudit"
