# Bash completion for cudalint.

_cudalint_rules() {
  "$1" rules 2>/dev/null | cut -d' ' -f1
}

_cudalint() {
  local program=$1 word=$2 previous=$3 choices="" prefix=""
  local options="--allow-partial --baseline --color --config --coverage --cuda-path --database --diff --exclude
    --extend-select --fail-on --fix --format --help --ignore --jobs --memory-limit --no-cache --quiet
    --report-unused-suppressions --require --select --stats --stdin-filename --thorough --timeout --version --why
    --write-baseline"
  [[ ${COMP_WORDS[1]} == confirm ]] && options+=" --emit --nvcc --run-timeout"
  # Bash makes a word of the = in --format=json.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  COMPREPLY=()

  case $previous in
  --format) choices="text concise json sarif github" ;;
  --color) choices="auto always never" ;;
  --fail-on) choices="warning error never" ;;
  --require) choices="proved checked none" ;;
  --select | --extend-select | --ignore | explain)
    choices=$(_cudalint_rules "${program/#\~/$HOME}")
    prefix=${word%"${word##*,}"}
    ;;
  *)
    if [[ $word == -* ]]; then
      choices=$options
    elif ((COMP_CWORD == 1)); then
      mapfile -t COMPREPLY < <(compgen -W "confirm server rules explain clean nvcc" -- "$word" && compgen -f -- "$word")
      compopt -o filenames 2>/dev/null
      return 0
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$choices" -- "${word#"$prefix"}")
}

complete -o default -F _cudalint cudalint
