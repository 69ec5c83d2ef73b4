"""One owner for each open text, and the channel by which viewers reach it. No Streamlit."""
