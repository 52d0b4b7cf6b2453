// Settling disputes by keyboard. Keys go by position, so that they work on a Persian layout too.
document.addEventListener("keydown", (event) => {
  const form = document.getElementById("dispute");
  const typing = event.target.matches("input:not([type=radio])");
  if (!form || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code === "Enter" && event.target.matches("a, button, summary")) return;
  const digit = event.code.match(/^(?:Digit|Numpad)([1-9])$/)?.[1];
  const questions = [...form.querySelectorAll("fieldset")];
  const question = questions.find((each) => !each.querySelector(":checked")) ?? questions.at(-1);
  const control = digit
    ? question.querySelectorAll("input")[digit - 1]
    : form.querySelector(event.code === "KeyN" ? "#note" : `[data-key="${event.code}"]`);
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
});
