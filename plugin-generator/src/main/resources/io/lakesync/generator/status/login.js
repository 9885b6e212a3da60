
// The Authorization header for what was typed into the log-in form, or else what is wrong with it.
function readLogIn(typedUser, password) {
  const user = typedUser.trim();
  const token = password.trim();
  if (user.includes(":")) return { fault: "A user's name cannot have a colon. Put the password in its own field." };
  if (user && !password) return { fault: "Enter that user's password." };
  if (user) return { header: `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`)))}` };
  if (!token) return { fault: "Enter a user and a password, or a token in place of the password." };
  if (!/^[ -~]+$/.test(token)) {
    return { fault: "That is no token, since it has characters beyond plain ASCII. Copy it again, or enter a user if it is a password." };
  }
  return { header: token };
}

function whyDenied(header) {
  return header.includes(" ")
    ? "The controller did not accept that log-in."
    : "The controller did not accept that token. Put its kind in front, as in Bearer …, or enter a user if it is a password.";
}
